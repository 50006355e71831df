"""The types with which a component declares itself, in its folder's `__init__.py`.

Every build imports every declaration, but few articles use every component. So a declaration
imports nothing of its own at the top: it holds loaders, which are functions that import a thing
and return it. "Adding a component", in docs/architecture.md, has a whole example.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

if TYPE_CHECKING:
    from pipeline.model.copy import Exhibit, Wording
    from pipeline.render.context import RenderContext
    from pipeline.render.display import Display
    from pipeline.render.inline import Inline
    from pipeline.render.text import Text
    from pipeline.source import Article, Figure, Job, Node, Prose
    from pipeline.source.assets import AssetFinder
    from pipeline.source.context import Source
    from pipeline.source.model import Model
    from pipeline.source.privacy import Private
    from pipeline.source.schema import SchemaDefinitions
    from pipeline.source.yaml_tree import Value

T = TypeVar("T")
Thing = TypeVar("Thing", bound="Model")

Loader = Callable[[], T]
# A model, with the reader of all that is typed under its key: `readers.named` makes one.
Reading = tuple[type[Thing], Callable[["Value", "Source"], dict[str, Thing]]]
# A renderer makes either a display, which may float, or HTML that stays in the running text.
ThingDisplay = Callable[["Text", "Node", Thing], "Display | None"]
ThingHtml = Callable[["Text", "Node", Thing], str]
BlockDisplay = Callable[["Text", "Node"], "Display | None"]
BlockHtml = Callable[["Text", "Node"], str]
PhraseHtml = Callable[["Inline", "Node"], str]


@dataclass
class Indexed(Generic[Thing]):
    """How a thing gets an entry of its own in the catalogue, among its article's scenarios."""

    keys: tuple[str, ...]  # all the spellings that `entry` needs; old issues are read for no others
    entry: Callable[[Thing], tuple[Prose | None, Prose | None, Prose | None]]  # title, id, author


@dataclass
class Things(Generic[Thing]):
    """A key of front matter under which things are defined by name, such as `maps`.

    With a `display` or `html`, `::name[thing]` shows one. It can then be cited by `:ref` and
    borrowed by another article. If nothing shows it, a build warns, and `check` renders it aside.
    """

    key: str
    name: str  # of one of them, and of the directive
    reading: Loader[Reading[Thing]]
    display: Loader[ThingDisplay[Thing]] | None = None
    html: Loader[ThingHtml[Thing]] | None = None  # may put displays among it with `Text.show`
    series: str = ""  # in which they are numbered: "figure" gives Figure 1
    synonyms: tuple[str, ...] = ()  # of the key
    shared: bool = False  # magazine.yaml may define them too, for every article
    indexed: Indexed[Thing] | None = None
    also_shows: tuple[str, ...] = ()  # the keys of other things that these show with no directive


@dataclass
class ContainerSyntax:
    """How a container's text is read, where that goes beyond Markdown."""

    starts_paragraph: Callable[[str, str], bool]  # with no blank line; given the line before too
    read: Callable[[Node, Source], None]  # rearranges the container, once its blocks are parsed


@dataclass
class Block:
    """A block that names no thing: `::: name`, `::name`, or a kind of plain Markdown node."""

    kind: str  # of its node: "container", "block_directive", or another such as "table"
    name: str = ""
    display: Loader[BlockDisplay] | None = None
    html: Loader[BlockHtml] | None = None
    syntax: Loader[ContainerSyntax] | None = None
    series: str = ""  # of a container that is numbered if it has a caption or an id
    borrows: bool = False  # it shows named things itself, which may be a withheld article's


@dataclass
class Phrase:
    """`:name[argument]`, in a sentence. The proofs look on the page for what the flags promise."""

    name: str
    html: Loader[PhraseHtml]
    prints_argument: bool = False
    is_art: bool = False
    plain: Callable[[str], str] | None = None  # its argument is not Markdown; this makes text of it


@dataclass
class Drawn:
    """Displays that are drawn to a fixed width. On a web page, others flow to fit the screen."""

    templates: str  # the start of their templates' names
    widths: tuple[Literal["broad", "text", "phone"], ...]  # a web page holds one version for each
    trial: int = 0  # which of the display's sizes is drawn


class ListingModel(Protocol):
    """How the `data` of an article becomes a listing, and what of that is private."""

    def department_of(self, layout: str | None) -> str | None:
        """The usual spelling of a layout that has a listing of its own; None for any other."""

    def listing_reader(
        self, job: Job, finder: AssetFinder, folder: str
    ) -> Callable[[Article, Source], Any]:
        """The reader for the articles of the issue in `folder`. It gives None for no listing."""

    def picture_of(self, job: Job, article: Article) -> Figure | None:
        """The picture in an article's listing that may stand for it, as a review's box does."""

    def private_of(self, layout: str) -> Private:
        """The fields of a department's listing that are kept off the web."""

    def contact_columns(self) -> set[str]:
        """The heads of columns that are private in a magazine's own layout, unless it says."""


class RenderedListing(Protocol):
    """An article's listing as a story or a web page takes it. Most articles have an empty one."""

    rows: list[Any]  # for a magazine's own layout
    opening: str  # what `html` found to go before the article's text
    closing: str  # and after its end mark

    def html(self, text: Text, columns: int) -> str: ...
    def exhibits(self, parts: tuple[str, ...]) -> list[Exhibit]: ...
    def wordings(self, takes: frozenset[str], optional: bool) -> list[Wording]: ...


@dataclass
class Listings:
    """What the `layout` and `data` keys mean together. Exactly one component declares this."""

    model: Loader[ListingModel]
    renderer: Loader[Callable[[RenderContext, Article], RenderedListing]]


@dataclass
class DataUse:
    """How things draw on the `data` of their article."""

    lend: Callable[[Value, Value], None]  # is given front matter and its data, before it is read
    is_used: Callable[[Article], bool]  # if nothing uses the data, a build warns


class Component:
    """All that the stages know of a component. Its `descriptions.yaml` lies beside it."""

    def __init__(
        self,
        *parts: Things[Any] | Block | Phrase | Drawn | Listings | DataUse,
        schema: Callable[[SchemaDefinitions], None] | None = None,
        check: Callable[[RenderContext], None] | None = None,
    ) -> None:
        """`schema` tells the JSON Schemas whatever cannot be seen from the models' fields.

        `check` is run by `hexpress check`, to find errors that would stop a command but no build.
        """
        self.parts, self.schema, self.check = parts, schema, check
