"""A model takes its values unchecked, so here pydantic checks what the readers give it."""

import pytest
from pydantic import BaseModel

from pipeline import source
from pipeline.source.authors import Author
from pipeline.source.model import Model
from pipeline.support.diagnostics import Report
from pipeline.support.resources import BUNDLED


def test_pydantic_would_make_the_same_models_of_the_sample_and_the_gallery(monkeypatch):
    unchecked, kinds = Model.__init__, set()

    def compared(self, /, **given):
        unchecked(self, **given)
        BaseModel.__init__(checked := object.__new__(type(self)), **given)
        assert self.model_fields_set == checked.model_fields_set
        assert list(vars(self)) == list(vars(checked))
        for name, value in vars(self).items():
            assert type(value) is type(vars(checked)[name]), (type(self), name)
            assert name not in given or value == vars(checked)[name], (type(self), name)
        kinds.add(type(self))

    monkeypatch.setattr(Model, "__init__", compared)
    for path in (BUNDLED / "issues/1-3", *(BUNDLED / "docs/gallery").glob("*.md")):
        assert source.read(path, Report())
    assert len(kinds) > 30


def test_models_share_no_list_or_mapping_and_take_only_their_own_fields():
    one, other = source.Magazine(), source.Magazine()
    mutable = [name for name, value in one if isinstance(value, list | dict | set)]
    assert mutable and all(getattr(one, name) is not getattr(other, name) for name in mutable)
    for make in (lambda: source.Magazine(colour="red"), Author):
        with pytest.raises(TypeError):
            make()
