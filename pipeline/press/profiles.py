"""ICC profiles, and the transforms between them."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from itertools import chain, product
from pathlib import Path

from PIL import Image, ImageCms

from pipeline.support import reads

# With black point compensation this keeps what is in gamut, and shadows keep their detail.
INTENT = ImageCms.Intent.RELATIVE_COLORIMETRIC
# Without its one-pixel cache a transform may be shared between threads.
FLAGS = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE
CREATED = slice(24, 36)
PROBES = (0, 12, 40, 100, 170, 230, 255)  # levels at which a profile is compared with sRGB
ALIKE = 3  # levels: the sRGB profiles of different makers differ by as much


class ProfileError(Exception):
    """The printer's profile cannot be used. The arguments are a message and a hint."""


@lru_cache(1)
def srgb() -> bytes:
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    data[CREATED] = b"\x07\xd0\0\1\0\1" + bytes(6)  # in place of the clock's
    return bytes(data)


def description(profile: bytes) -> str:
    return str(ImageCms.getProfileDescription(BytesIO(profile))).strip()


@lru_cache(16)
def is_srgb(profile: bytes | None) -> bool:
    """Whether converting to sRGB would change nothing. A profile's name is no guide to that."""
    if not profile:
        return True
    if profile[16:20] == b"GRAY":
        probe = Image.frombytes("L", (len(PROBES), 1), bytes(PROBES))
    else:
        probe = Image.frombytes(
            "RGB", (len(PROBES) ** 3, 1), bytes(chain(*product(PROBES, repeat=3)))
        )
    if not (transform := to_srgb(probe.mode, profile)):
        return False
    pairs = zip(probe.convert("RGB").tobytes(), transform.apply(probe).tobytes(), strict=True)
    return all(abs(before - after) <= ALIKE for before, after in pairs)


@lru_cache(1)
def from_lab() -> ImageCms.ImageCmsTransform:
    lab = ImageCms.createProfile("LAB")
    return ImageCms.buildTransform(lab, BytesIO(srgb()), "LAB", "RGB", INTENT, flags=FLAGS)


@lru_cache(16)
def _transform(source: bytes, target: bytes, *modes: str) -> ImageCms.ImageCmsTransform:
    given, wanted = modes
    return ImageCms.buildTransform(
        BytesIO(source), BytesIO(target), given, wanted, INTENT, flags=FLAGS
    )


def to_srgb(mode: str, embedded: bytes) -> ImageCms.ImageCmsTransform | None:
    """A transform to sRGB; None if the profile is damaged or is for another colour space."""
    with suppress(ImageCms.PyCMSError):
        return _transform(embedded, srgb(), mode, "RGB")
    return None


def to_press(press: Path, mode: str, embedded: bytes | None) -> ImageCms.ImageCmsTransform:
    try:
        return _transform(embedded or srgb(), reads.read_bytes(press), mode, "CMYK")
    except (ImageCms.PyCMSError, OSError) as error:
        message = f"the profile {press.name} is damaged"
        raise ProfileError(message, "Ask the printer for it again.") from error
