"""The contract with WeasyPrint's private API. These fail when an upgrade moves a hook."""

from collections import Counter
from inspect import signature

import pytest

from pipeline.galley.weasy.loader import load_weasyprint

PARAMETERS = {
    "iter_line_boxes": "context box position_y bottom_space skip_stack containing_block "
    "absolute_boxes fixed_boxes first_letter_style first_line_style",
    "inline_line_widths": "context box outer is_line_start minimum skip_stack first_line",
    "resolve_percentages": "box containing_block",
    "collapse_margin": "adjoining_margins",
    "split_first_line": "text style context max_width justification_spacing is_line_start minimum",
    "draw_text": "stream textbox offset_x text_overflow block_ellipsis",
    "draw_background_image": "stream layer style",
    "SVGImage": "tree base_url url_fetcher context",
    "path": "svg node font_size",
    "text": "svg node font_size",
    "size": "string font_size percentage_reference",
    "transform": "transform_string transform_origin font_size normalized_diagonal",
    "parse_url": "url",
    "spread_linear_gradient": "spread positions colors x1 y1 x2 y2 bounding_box matrix",
    "spread_radial_gradient": "spread positions colors fx fy fr cx cy r width height matrix",
}


@pytest.fixture
def hooks():
    load_weasyprint()
    from pipeline.galley.weasy import hooks

    return hooks


def test_each_hook_replaces_a_function_that_it_knows(hooks):
    found = {name: " ".join(signature(stock).parameters) for name, stock in hooks.ORIGINAL.items()}
    assert found == PARAMETERS


def test_weasyprint_still_calls_every_hook(hooks, magazine, monkeypatch):
    calls = Counter()

    def counted(name, hook):
        def call(*arguments, **options):
            calls[name] += 1
            return hook(*arguments, **options)

        return call

    counters = {id(hook): counted(name, hook) for _, name, hook in hooks.HOOKS}
    watched = [
        (namespace, name, counters.get(id(value), value))
        for namespace, name, value in hooks.PATCHES
    ]
    monkeypatch.setattr(hooks, "PATCHES", watched)
    shapes = "".join(
        f'<{kind}Gradient id="{kind}"><stop offset="0"/><stop offset="1"/></{kind}Gradient>'
        f'<path d="M0 0h9v9z" fill="url(#{kind})" opacity=".9" transform="scale(1)"/>'
        for kind in ("linear", "radial")
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{shapes}<text/></svg>'
    magazine.write("e.svg", svg)
    style = "background: linear-gradient(red, blue)"
    magazine.write(
        "../../templates/components/keep.html", f'<div style="{style}">{svg}{{{{ body }}}}</div>'
    )
    printed = magazine.print("::: keep\n| a | b |\n|---|---|\n| c | d ![e](e.svg) |\n:::")
    assert printed.codes == [] and set(calls) == set(PARAMETERS)


def test_what_our_line_breaker_declines_is_left_to_weasyprint(magazine):
    css = "em { border: 1pt solid; background: yellow } p::first-line { font-weight: bold }"
    magazine.write("../../templates/styles/90-own.css", css)
    printed = magazine.print("Plain words and *boxed ones*, over several lines. " * 8)
    assert printed.text.count("boxed ones") == 8
    printed.assert_sound()
