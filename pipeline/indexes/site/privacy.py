"""What was printed for subscribers and must not reach the web."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pipeline.diagnostics import Place
from pipeline.source import Article, Node, Prose
from pipeline.source.departments.calendar import Calendar, Event
from pipeline.source.departments.contest import Contest
from pipeline.source.departments.letters import Letters
from pipeline.source.model import fold

# Every line of these says who lives where.
ADDRESS_LISTS = ("opponents_wanted", "directory")
# It is given the nodes of an address, and gives those that stand in their place.
Veil = Callable[[list[Node]], list[Node]]


def is_withheld(article: Article) -> bool:
    """Small ads that are typed as plain paragraphs are known by their heading."""
    heads = (prose.plain for prose in (article.title, article.department) if prose)
    listed = fold(article.layout or "") in ADDRESS_LISTS or ADDRESS_LISTS[0] in map(fold, heads)
    return listed or not article.web


def veiled(listing: Any, veil: Veil) -> Any:
    """A department's listing, with its readers' addresses passed through `veil`."""
    match listing:
        case Letters(letters):
            return Letters([_signature(letter, veil) for letter in letters])
        case Contest():
            won = [
                replace(outcome, winners=tuple(_signature(one, veil) for one in outcome.winners))
                for outcome in listing.won
            ]
            return replace(listing, won=won)
        case Calendar(months):
            return Calendar(
                [replace(m, events=[_contact(event, veil) for event in m.events]) for m in months]
            )
    return listing


def _signature(signed: Any, veil: Veil) -> Any:
    """Without a place of its own, whatever follows the name's first comma is taken for one."""
    if place := signed.place:
        return replace(signed, place=_prose(place.place, veil(place.nodes)))
    nodes: list[Node] = signed.name.nodes if signed.name else []
    for index, node in enumerate(nodes):
        name, comma, rest = node.text.partition(",")
        if node.kind == "text" and comma:
            address = veil([replace(node, text=comma + rest), *nodes[index + 1 :]])
            kept = [*nodes[:index], replace(node, text=name), *address]
            return replace(signed, name=_prose(signed.name.place, kept))
    return signed


def _contact(event: Event, veil: Veil) -> Event:
    """The first contact is a person. Any other is the event's own site, which stays."""
    if not event.contacts:
        return event
    person, *public = event.contacts
    hidden = _prose(person.place, veil(person.nodes))
    return replace(event, contacts=[hidden, *public] if hidden else public)


def _prose(place: Place, nodes: list[Node]) -> Prose | None:
    return Prose(" ", place, nodes) if nodes else None
