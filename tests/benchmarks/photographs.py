"""The print edition of a long issue with many large photographs, first and from the cache."""

from pathlib import Path
from random import Random

from PIL import Image

from tests.benchmarks import generate, tables
from tests.benchmarks.timing import Bench, Case, forget, hexpress

PHOTOGRAPHS = 30
PIXELS = (4240, 2832)
PAGES_EACH = 0.4  # that a photograph takes from the text, on average
FIRST = "First print build"


def photograph(path: Path, chance: Random) -> None:
    """Soft shapes under grain, with deep shadows: about as hard to pack as a real one."""
    shapes = Image.frombytes("RGB", (24, 16), chance.randbytes(24 * 16 * 3))
    grain = Image.frombytes(
        "L", (PIXELS[0] // 2, PIXELS[1] // 2), chance.randbytes(PIXELS[0] * PIXELS[1] // 4)
    )
    scene = shapes.resize(PIXELS, Image.Resampling.BICUBIC).point(
        lambda level: level * level // 255
    )
    Image.blend(scene, grain.resize(PIXELS).convert("RGB"), 0.08).save(path, quality=92)


def run(bench: Bench) -> str:
    root, chance = bench.scratch / "magazine", Random(0)
    issue = generate.magazine(root, max(1, round(bench.pages - PHOTOGRAPHS * PAGES_EACH)))
    articles = sorted(issue.glob("*.md"), key=lambda path: -path.stat().st_size)[:8]
    for number in range(PHOTOGRAPHS):
        photograph(issue / f"{number}.jpg", chance)
        path = articles[number % len(articles)]
        blocks = path.read_text("utf-8").split("\n\n")
        figure = f'![Photograph {number}]({number}.jpg){{span={2 + number % 2} credit="Generated"}}'
        blocks.insert(chance.randint(1, len(blocks)), figure)
        path.write_text("\n\n".join(blocks), "utf-8")
    last = articles[-1]
    build = hexpress("build", issue, "--for", "print")

    def edit() -> None:
        last.write_text(last.read_text("utf-8") + "\nMore.\n", "utf-8")

    timings = bench.time(
        Case(FIRST, build, lambda: forget(root)), Case("Cached, after an edit", build, edit)
    )
    return tables.times(timings, against=[FIRST])
