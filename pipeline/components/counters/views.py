"""A counter as sentences, figures, cards, maps and sheets see it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from pipeline.components.counters.faces import FaceView, draw
from pipeline.components.legibility import warn_if_tiny
from pipeline.components.sides import SideView
from pipeline.diagnostics import Place
from pipeline.source.things.counter import Counter
from pipeline.source.things.legend import plain

if TYPE_CHECKING:
    from pipeline.components.desk import Desk
    from pipeline.components.inline import Inline

USUAL_SIZE = 36  # points: half an inch


@dataclass(frozen=True)
class CounterView:
    name: str
    front: FaceView
    back: FaceView | None
    size: float  # in points
    alt: str
    label: str
    id: str
    factors: str
    back_factors: str
    points: float | None
    place: Place

    @property
    def url(self) -> str:
        return self.front.url

    @property
    def back_url(self) -> str | None:
        return self.back.url if self.back else None

    @property
    def side(self) -> SideView | None:
        return self.front.side

    @property
    def smallest(self) -> float:
        """The smallest type on its front, as a share of its edge."""
        return self.front.smallest

    def check_type(self, desk: "Desk", size: float) -> None:
        """Warn, where it is defined, of type that is too small on either face at this size."""
        for face in filter(None, (self.front, self.back)):
            what = f'"{" ".join(face.smallest_text.split())}" on the counter "{self.name}"'
            hint = "Shorten it, or give the counter or its sheet a larger size."
            warn_if_tiny(desk, self.place, what, face.smallest * size, hint)


_views: WeakKeyDictionary["Desk", dict[tuple[int, str], CounterView]] = WeakKeyDictionary()


def find(text: "Inline", name: str, place: Place) -> CounterView | None:
    """The counter of that name, or None and an error at `place`."""
    counter = text.thing("counters", name, place)
    return view_of(text, name, counter) if counter else None


def view_of(text: "Inline", name: str, counter: Counter) -> CounterView:
    # A counter of another article has that article's sides.
    if owner := text.desk.job.articles.get(counter.place.file):
        text = text if owner is text.article else type(text)(text.desk, owner.file, owner)
    views, key = _views.setdefault(text.desk, {}), (id(counter), f"{text.file} {name}")
    if key not in views:
        views[key] = _view(text, name, counter)
    return views[key]


def _view(text: "Inline", name: str, counter: Counter) -> CounterView:
    front, reverse = draw(text, counter), counter.reverse()
    reduced = bool(reverse and reverse.factors and reverse.factors != counter.factors)
    back = draw(text, reverse, reduced) if reverse else None
    designation, title = (" ".join(plain(text).split()) for text in (counter.id, counter.name))
    return CounterView(
        name,
        front,
        back,
        counter.size or USUAL_SIZE,
        counter.alt or front.alt,
        title or designation or front.kind.capitalize() or name,
        designation,
        plain(counter.factors),
        plain(reverse.factors) if reverse else "",
        counter.points,
        counter.place,
    )
