"""Draws a track, in as many rows as keep its boxes at their true size."""

from math import ceil

from pipeline.components.cutouts import render as cutouts
from pipeline.components.cutouts.render import Cutout
from pipeline.components.tracks.model import Track
from pipeline.render.display import PLACING, Display, check_options, columns_of
from pipeline.render.inline import Inline
from pipeline.render.text import Text
from pipeline.source import Node, Prose
from pipeline.support.diagnostics import Place

RIM, HEAD = 6, 20  # points: round the boxes, and for the title


def view_of(text: Inline, name: str, track: Track, room: float) -> Cutout:
    """Draw a track. Unless it states its `columns`, its rows are even and no wider than `room`."""
    context, (across, down), count = text.context, track.size, len(track.boxes)
    rows = ceil(count / (track.columns or max(int((room - 2 * RIM) // across), 1)))
    columns = min(track.columns or ceil(count / rows), count)
    top = RIM + HEAD * bool(track.title)
    width, depth = columns * across + 2 * RIM, top + rows * down + RIM

    def printed(colour: str | None, line: int) -> str | None:
        found = context.named_colour(colour, Place(track.place.file, line))
        return found and context.theme.printed(found)

    notes: list[list[Prose]] = [[] for _ in track.boxes]
    for key, note in track.notes:
        for index in track.boxes_called(key.text):
            notes[index].append(note)
    colours = {
        index: colour
        for key, typed in track.colours
        for colour in [printed(typed, key.line)]
        for index in track.boxes_called(key.text)
    }
    boxes = [(box, notes[n], colours.get(n)) for n, box in enumerate(track.boxes)]
    texts = [track.title, *(prose for box, own, _ in boxes for prose in (box, *own))]
    face = cutouts.draw(
        context,
        "cutouts/track.html",
        f'the track "{name}"',
        texts,
        track.alt or context.say("track-of-boxes", words=cutouts.described(*texts)),
        "Shorten it, or give the track's boxes a larger size.",
        title=track.title,
        boxes=boxes,
        columns=columns,
        size=track.size,
        rim=RIM,
        top=top,
        width=width,
        depth=depth,
        colour=printed(track.colour, track.place_of("colour").line),
    )
    return Cutout("track", name, track.place, width, depth, face, count=track.count)


def named(text: Text, node: Node, track: Track) -> Display | None:
    check_options(text, node, (*PLACING, "caption"))
    room = cutouts.room_for(text, node)
    if span := columns_of(node.attrs.get("span", track.span), text.columns):
        room = min(room, text.context.grid.measure(text.columns, span))
    return cutouts.display(text, node, track, view_of(text, node.text.strip(), track, room))
