"""The colours of the marks, from templates/changes.yaml."""

from pathlib import Path

from pipeline.render import inks
from pipeline.source import Magazine
from pipeline.source.assets import AssetFinder
from pipeline.source.context import Source
from pipeline.source.decoding import read_text
from pipeline.source.job import read_settings
from pipeline.support import resources
from pipeline.support.diagnostics import Place, Report, did_you_mean

COLOURS = "changes.yaml"
Colour = tuple[float, ...]  # red, green and blue, from 0 to 1
Colours = dict[str, Colour]


def read_colours(root: Path, report: Report) -> Colours:
    """The built-in ones, with any that the magazine in `root` or its theme changes."""
    magazine = read_settings(AssetFinder(root), Report()) or Magazine()
    colours: Colours = {}
    for layer, path in enumerate(resources.layers_of(COLOURS, root, magazine.theme)):
        file = resources.shown(root, path)
        text = read_text(path, Source(file, report)) or ""
        for name, ink in inks.read_palette(text, file, report).items():
            if layer and name not in colours:
                hint = did_you_mean(name, colours, f"The colours: {', '.join(colours)}.")
                line = text.count("\n", 0, text.find(f"{name}:")) + 1
                report.error("palette", Place(file, line), f'no mark is called "{name}"', hint)
            else:
                colours[name] = tuple(level / 255 for level in inks.channels(ink.rgb))
    return colours
