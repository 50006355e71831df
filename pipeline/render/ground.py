"""Measures how well an ink would read on part of a picture, so that a layout can choose one."""

from bisect import bisect_right
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from pipeline import pictures
from pipeline.render import inks
from pipeline.render.context import Picture, RenderContext
from pipeline.source import Figure
from pipeline.source.figure import window
from pipeline.support import reads

if TYPE_CHECKING:
    from PIL.Image import Image

DETAIL = 1200  # pixels a side. Any fewer would blur a busy texture into a calm grey
SPECKS = 0.004  # the share of the pixels, such as stars, that may be ignored
Box = tuple[float, float, float, float]  # left, top, width and height


@lru_cache(64)
def _by_contrast(ink: str) -> tuple[list[float], list[int]]:
    """An ink's contrast with each level of luminance, from the least; and those levels."""
    own = inks.luminance(ink) + 0.05
    lights = (level / 255 + 0.05 for level in range(256))
    ratios = [max(own, light) / min(own, light) for light in lights]
    return sorted(ratios), sorted(range(256), key=ratios.__getitem__)


class Ground:
    """An opener's art, as the variable `ground`. It is taken to cover a frame, about its focus."""

    def __init__(self, context: RenderContext, art: Figure, picture: Picture) -> None:
        self._path, self._art, self._picture = context.job.root / art.file.file, art, picture
        self._counts = cache(self._histogram)
        # Where its subject is, in shares of the picture as cropped.
        self.focus = picture.focus if "#focus=" in picture.url else None

    def contrast(self, ink: str, frame: tuple[float, float], box: Box) -> float:
        """The least contrast, from 1 to 21 as WCAG has it, between an ink and a box of the frame.

        It is 1 for a drawing, whose tones are not known.
        """
        if not self._light:
            return 1
        counts = self._counts(frame, box)
        ignored = SPECKS * sum(counts)
        ratios, levels = _by_contrast(ink)
        seen = list(accumulate(map(counts.__getitem__, levels)))
        return ratios[bisect_right(seen, ignored)] if seen[-1] else 1

    def _histogram(self, frame: tuple[float, float], box: Box) -> list[int]:
        light, focus = self._light, self._picture.focus
        assert light
        scale = min(light.width / frame[0], light.height / frame[1])
        left, top = (
            (light.size[axis] - frame[axis] * scale) * focus[axis] + box[axis] * scale
            for axis in (0, 1)
        )
        return light.crop((left, top, left + box[2] * scale, top + box[3] * scale)).histogram()

    @cached_property
    def _light(self) -> "Image | None":
        """The luminance of each pixel, as it is cropped and laid on white paper."""
        if not self._picture.pixels:
            return None
        try:
            image = pictures.in_srgb(reads.read_bytes(self._path), DETAIL)
        except (pictures.PictureError, *pictures.DECODING_ERRORS):
            return None  # galley will say why
        if crop := self._art.crop:
            left, top, right, bottom = window(crop, self._art.focus, image.width / image.height)
            width, height = image.size
            image = image.crop((left * width, top * height, right * width, bottom * height))
        greys = (inks.luminance("#" + f"{level:02x}" * 3) for level in range(256))
        linear = pictures.on_white(image).point([round(255 * grey) for grey in greys] * 3)
        return linear.convert("L", (*inks.LUMINANCE, 0))
