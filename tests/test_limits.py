"""Past each limit there is an error that states it. `make bench ONLY=refusals` times them."""

import os

import pytest

from pipeline import render, source
from pipeline.support.diagnostics import Report, did_you_mean
from tests.oversized import OVERSIZED, SVG, drawing, shown, write
from tests.support import picture


def errors(path):
    report = Report()
    if job := source.read(path, report):
        render.prepare(render.RenderContext.of(job, report))
    return [found for found in report.diagnostics if found.severity == "error"]


@pytest.mark.parametrize("name", OVERSIZED)
def test_past_a_limit_the_refusal_is_clear(tmp_path, name):
    make, said = OVERSIZED[name]
    found = errors(write(make(), tmp_path))
    assert any(said in error.message for error in found), found[:3]
    assert all(error.hint and len(error.message) < 200 for error in found)


def test_a_huge_picture_is_refused_by_its_size(tmp_path):
    path = write(shown("a.png", picture()), tmp_path)
    os.truncate(tmp_path / "a.png", 250_000_001)
    (found,) = errors(path)
    assert "250 MB at most" in found.message


@pytest.mark.parametrize("slip", ["scenario-2468-dwan", "csenario-2468-dawn", "Scenario-2468dawn"])
def test_among_thousands_of_names_a_slip_at_either_end_is_traced(slip):
    names = [f"scenario-{number}-dawn" for number in range(5000)]
    assert did_you_mean(slip, names, "") == 'Did you mean "scenario-2468-dawn"?'


def test_what_drawing_programs_write_is_within_the_limits(magazine):
    doctype = """<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
        <!ENTITY st0 "fill:#c00000;"> <!ATTLIST svg version CDATA "1.1">]>"""
    content = """<style>.lake { fill: url(#water) } g > path.edge { clip-path: url(#frame) }</style>
        <linearGradient id="blues"><stop stop-color="#00c"/><stop offset="1" stop-color="#00c"/>
        </linearGradient><linearGradient id="water" href="#blues"/>
        <clipPath id="frame"><rect width="90" height="60"/></clipPath>
        <g id="hill"><a href="#hill"><rect width="30" height="60" style="&st0;"/></a></g>
        <rect class="lake" x="30" width="30" height="60"/>
        <image href="art/in%20set.svg" x="60" width="30" height="60"/>"""
    write(drawing(content + '<use href="#hill"/>' * 200, doctype), magazine.folder)
    magazine.write("art/in set.svg", SVG.format('<image href="../b.png" width="90" height="60"/>'))
    magazine.write("b.png", picture(colour="#00c000"))
    printed = magazine.build(magazine.folder / "a.md")
    colours = {colour for _, colour in printed.image(1).getcolors(1 << 20)}
    assert printed.codes == [] and {(192, 0, 0), (0, 0, 204), (0, 192, 0)} <= colours
