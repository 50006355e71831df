"""The colours that authors name, and type that can be read on them."""

from typing import TYPE_CHECKING

from pipeline.render import inks
from pipeline.support.diagnostics import Place, did_you_mean

if TYPE_CHECKING:
    from pipeline.render.context import RenderContext

LEGIBLE = 4.5  # WCAG's ratio for small type; black or white reaches it on any ground
BOLD_LEGIBLE = 3  # and for bold figures, which an author's own ink is held to


def luminance(colour: str) -> float:
    shares = (value / 255 for value in inks.channels(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible_on(ground: str, *wanted: str | None) -> str:
    """The first of the inks wanted that can be read on it, or else black or white."""
    choices = (*filter(None, wanted), "#000000", "#ffffff")
    return next(ink for ink in choices if contrast(ink, ground) >= LEGIBLE)


def named_colour(context: "RenderContext", name: str | None, place: Place) -> str | None:
    """As `#rrggbb`. The palette's names come before those of CSS."""
    if name is None or name.startswith("#"):
        return name
    if name in context.theme.palette:
        return context.theme.palette[name]
    from PIL.ImageColor import colormap, getrgb

    if (joined := name.replace(" ", "").replace("-", "")) in colormap:
        return "#" + bytes(getrgb(joined)).hex()
    hint = did_you_mean(name, [*context.theme.palette, *colormap], 'Write it as "#8fa3b0".')
    context.report.error("unknown-colour", place, f'no colour is called "{name}"', hint)
    return None


def ink_for(context: "RenderContext", ground: str, wanted: str | None, place: Place) -> str:
    """The author's ink on a ground, as both are printed; but never one that cannot be read."""
    printed, palette = context.theme.printed, context.theme.palette
    if wanted and contrast(printed(wanted), printed(ground)) >= BOLD_LEGIBLE:
        return printed(wanted)
    if wanted and contrast(wanted, ground) < BOLD_LEGIBLE:
        message = f"{wanted} cannot be read on {ground}, so black or white is printed instead"
        context.report.warning("low-contrast", place, message, "Choose a lighter or a darker ink.")
    return legible_on(printed(ground), palette["ink"], palette["paper"])
