"""Why a picture cannot be used."""

HINT = "Save it again as JPEG, PNG, TIFF, WebP, SVG or PDF."


class PictureError(Exception):
    """A fault in a picture. Its message completes "the picture cannot be used: ..."."""

    def __init__(self, message: str, hint: str = HINT) -> None:
        super().__init__(message)
        self.hint = hint
