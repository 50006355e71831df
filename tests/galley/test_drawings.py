"""What is learnt of a supplied SVG before it is painted."""

import subprocess
import sys

import pytest

from pipeline import pictures
from tests.oversized import drawing, write

STOPS = '<stop stop-color="#c00"/><stop offset="1" stop-color="#00c"/>'
FILLED = '<rect width="90" height="60" fill="url(#g)"/>'
MEMORY = 1 << 30


def repeating(keys, kind="linear", name="g"):
    return f'<{kind}Gradient id="{name}" spreadMethod="repeat" {keys}>{STOPS}</{kind}Gradient>'


def build_within_memory(folder, *drawings):
    """The real command's messages, from a process that cannot take the machine's memory."""
    files = {f"{number}.svg": drawing(svg)["a.svg"] for number, svg in enumerate(drawings)}
    body = "".join(f"![A picture]({name})\n\n" for name in files)
    path = write(files | {"a.md": f"---\ntitle: T\n---\n{body}"}, folder)
    limited = (
        f"import resource, runpy; resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}));"
        "runpy.run_module('pipeline', run_name='__main__')"
    )
    command = [sys.executable, "-c", limited, "build", path, "--jobs", "1", "-o", folder / "a.pdf"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 1, done.stderr
    return done.stderr


def test_a_gradient_that_is_shrunk_or_inherited_is_counted(tmp_path):
    heir = '<linearGradient id="g" href="#first" {}/>'
    gradients = [
        repeating('gradientTransform="rotate(30) scale(1e-9, 1)"'),
        repeating('gradientTransform="matrix(1e-9 0 0 1e-9 0 0)"', "radial"),
        repeating(f'gradientTransform="{"scale(.1) " * 9}"'),
        repeating('r="0.5" fr="0.499999999"', "radial"),
        repeating('gradientUnits="userSpaceOnUse" x2="1e-9mm"'),
        repeating("", name="first") + heir.format('gradientTransform="scale(1e-9)"'),
        repeating("", name="first") + heir.format('x2="1e-9"'),
    ]
    said = build_within_memory(tmp_path, *(gradient + FILLED for gradient in gradients))
    assert said.count("100,000 shapes at most") == len(gradients)


def test_repeats_that_depend_on_the_shape_are_counted_as_it_is_painted(tmp_path):
    in_points = 'gradientUnits="userSpaceOnUse"'
    drawings = [
        repeating(f'{in_points} x2="1"') + FILLED.replace("90", "1e9"),
        repeating(f'{in_points} x1="1e9" x2="1000000001"') + FILLED,
        repeating('gradientTransform="translate(1e9)"') + FILLED,
        repeating("", "radial") + '<rect x="80" y="9" width="1e-7" height="1e-7" fill="url(#g)"/>',
        repeating(f'{in_points} x2="9"') + FILLED.replace("90", "1.2e5") * 2,
    ]
    said = build_within_memory(tmp_path, *drawings)
    assert said.count("100,000 stops at most") == len(drawings)


def test_stripes_are_drawn(magazine):
    stripes = repeating('gradientTransform="rotate(20) skewX(10) scale(0.1)"')
    printed = magazine.build(write(drawing(stripes + FILLED), magazine.folder))
    colours = [colour for _, colour in printed.image(1).getcolors(1 << 20)]
    assert printed.codes == []
    assert any(red < 40 and blue > 160 for red, _, blue in colours)


@pytest.mark.parametrize("size", ['width="10cm" height="50mm"', 'width="2in" height="6pc"'])
def test_a_drawing_may_give_its_sides_in_different_units(size):
    width, height = pictures.size_of(f'<svg xmlns="http://www.w3.org/2000/svg" {size}/>'.encode())
    assert width / height == pytest.approx(2)
