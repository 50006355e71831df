"""ICC profiles, and the transforms between them."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import ImageCms

# With black point compensation this keeps what is in gamut, and shadows keep their detail.
INTENT = ImageCms.Intent.RELATIVE_COLORIMETRIC
# Without its one-pixel cache a transform may be shared between threads.
FLAGS = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE
CREATED = slice(24, 36)


class ProfileError(Exception):
    """The printer's profile cannot be used."""


def srgb() -> bytes:
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    data[CREATED] = b"\x07\xd0\0\1\0\1" + bytes(6)  # in place of the clock's
    return bytes(data)


def description(profile: bytes) -> str:
    return str(ImageCms.getProfileDescription(BytesIO(profile))).strip()


def is_srgb(profile: bytes | None) -> bool:
    return not profile or b"sRGB" in profile or "sRGB".encode("utf-16-be") in profile


@lru_cache(16)
def _transform(source: bytes, target: bytes, *modes: str) -> ImageCms.ImageCmsTransform:
    given, wanted = modes
    return ImageCms.buildTransform(
        BytesIO(source), BytesIO(target), given, wanted, INTENT, flags=FLAGS
    )


def to_srgb(mode: str, embedded: bytes) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that is damaged or for another colour space, and so describes nothing."""
    with suppress(ImageCms.PyCMSError):
        return _transform(embedded, srgb(), mode, "RGB")
    return None


def to_press(press: Path, mode: str, embedded: bytes | None) -> ImageCms.ImageCmsTransform:
    try:
        return _transform(embedded or srgb(), press.read_bytes(), mode, "CMYK")
    except (ImageCms.PyCMSError, OSError) as error:
        raise ProfileError(f"the profile {press.name} is damaged") from error
