"""A playing card: what is printed on its front and on its back."""

from typing import Annotated

from pipeline.components.counters.model.counter import copies, name_or_picture
from pipeline.components.cutouts.model import Size, paragraphs, phrase, size_of
from pipeline.source import readers
from pipeline.source.assets import PICTURES, Asset
from pipeline.source.context import Source
from pipeline.source.floats import Float
from pipeline.source.model import BadValueError, Key, Model
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Scalar, Value

SIZES = {
    "poker": "2.5 x 3.5in",
    "bridge": "2.25 x 3.5in",
    "mini": "44 x 63mm",
    "tarot": "2.75 x 4.75in",
}
USUAL_SIZE = (180.0, 252.0)  # poker
PRINTED = ("title", "corner", "kind", "text", "flavour", "footer")


def read_size(value: Value, source: Source) -> Size:
    typed = readers.word(value, source)
    examples = f"63 x 88mm; or write one of: {', '.join(SIZES)}"
    if not any(letter.isnumeric() for letter in typed):
        typed = SIZES[readers.one_of(*SIZES)(value, source)]
    return size_of(typed, 90, 504, "1.25in to 7in each way", examples)


class CardFace(Model):
    title: Annotated[Prose | None, Key(phrase, "name")] = None
    corner: Annotated[Prose | None, Key(phrase, "value", "cost")] = None
    picture: Annotated[str | Asset | None, Key(name_or_picture, "symbol", "image", "art")] = None
    kind: Annotated[Prose | None, Key(phrase, "type")] = None
    text: Annotated[Prose | None, Key(paragraphs)] = None
    flavour: Annotated[Prose | None, Key(phrase, "flavor")] = None
    footer: Annotated[Prose | None, Key(phrase)] = None
    side: Annotated[str, Key(readers.word, "nation")] = ""
    colour: Annotated[str | None, Key(readers.colour, "color")] = None
    alt: Annotated[str, Key(readers.text)] = ""

    @property
    def texts(self) -> list[Prose]:
        return [prose for key in PRINTED if (prose := getattr(self, key))]


def read_back(value: Value, source: Source) -> CardFace:
    """A back's keys; or bare text, which is its title or the name of its picture."""
    if not isinstance(value, Scalar):
        return CardFace.read(value, source)
    if value.text.strip().lower().endswith(PICTURES):
        return CardFace(place=source.at(value.line), picture=readers.picture(value, source))
    return CardFace(place=source.at(value.line), title=phrase(value, source))


class Card(CardFace, Float):
    back: Annotated[CardFace | None, Key(read_back, "reverse")] = None
    size: Annotated[Size | None, Key(read_size)] = None
    count: Annotated[int, Key(copies, "quantity", "qty", "copies")] = 1


def read_card(value: Value, source: Source) -> Card:
    card = Card.read(value, source)
    if not {*PRINTED, "picture"} & card.places.keys():
        raise BadValueError("has nothing on it", 'Give it a "title", "text" or "picture".')
    return card
