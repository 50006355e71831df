"""A special rule, which several scenarios may share."""

from typing import Annotated

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, Key, Model, attempt, fold, is_blank
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value

_KEYS = ("name", "number", "title", "text", "rule")


class Rule(Model):
    name: Annotated[str | None, Key(readers.word)] = None
    number: Annotated[str | None, Key(readers.word)] = None
    title: Annotated[Prose | None, Key(readers.prose)] = None
    text: Annotated[BlockProse | None, Key(readers.block_prose)] = None
    rule: Annotated[str | None, Key(readers.word, "use")] = None  # the shared one that it is


def read_rule(value: Value, source: Source) -> Rule:
    """A shared rule: its text alone, or its keys."""
    rule = _rule(value, source)
    if rule.rule:
        raise BadValueError("cannot stand for another rule", 'Give it "text" of its own.')
    return rule


def read_rules(value: Value, source: Source) -> list[Rule]:
    """A scenario's rules: a list, names with their rules, or Markdown that is numbered already."""
    if isinstance(value, Sequence):
        return readers.many(_listed, "rule")(value, source)
    if isinstance(value, Mapping):
        if _has_keys(value):
            return [_rule(value, source)]
        found = (_called(key, item, source) for key, item in value.pairs)
        return [rule for rule in found if rule]
    text = readers.block_prose(value, source)
    if [node.kind for node in text.nodes] != ["ordered_list"]:
        return [_listed(value, source) if _is_name(value) else Rule(number="", text=text)]
    return [
        Rule(
            place=source.at(item.line),
            number=item.attrs["marker"].rstrip(".)"),
            text=BlockProse(text.text, source.at(item.line), item.children),
        )
        for item in text.nodes[0].children
    ]


def _is_name(value: Value) -> bool:
    """Whether a value is one lower-case word, and so the name of a rule and not its text."""
    word = value.text.strip() if isinstance(value, Scalar) else ""
    return word[:1].islower() and word[-1].isalnum() and len(word.split()) == 1


def _has_keys(value: Value) -> bool:
    return isinstance(value, Mapping) and any(
        fold(key.text) in (*_KEYS, "use") for key, _ in value.pairs
    )


def _listed(value: Value, source: Source) -> Rule:
    if _is_name(value):
        return Rule(place=source.at(value.line), rule=readers.word(value, source))
    return _rule(value, source)


def _rule(value: Value, source: Source) -> Rule:
    if isinstance(value, Mapping) and (_has_keys(value) or not value.typed):
        rule = Rule.read(value, source)
        if ("text" in rule.places and rule.text is not None) == bool(rule.rule):
            hint = 'Give "text: ...", or name a shared rule with "rule: ...".'
            raise BadValueError('must have either "text" or "rule"', hint)
        return rule
    if is_blank(value):
        raise BadValueError("has no text", "Write the rule after its name.")
    return Rule(place=source.at(value.line), text=readers.block_prose(value, source))


def _called(key: Scalar, value: Value, source: Source) -> Rule | None:
    """`fog: ...` names a rule, `Fog: ...` also heads it, and `4.1: ...` numbers it."""
    if rule := attempt(_rule, value, source, key.text):
        rule.name = rule.name or key.text
        if any(map(str.isdigit, key.text[:2])) and " " not in key.text:
            rule.number = rule.number or key.text.rstrip(".")
        elif not _is_name(key):
            rule.title = rule.title or readers.prose(key, source)
    return rule
