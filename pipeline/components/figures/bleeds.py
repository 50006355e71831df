"""Makes a figure one that bleeds. Make-up gives it its rectangle: see `makeup/photographs.py`."""

from collections.abc import Iterator

from pipeline.model.schedule import Photo
from pipeline.render.display import Display, Trial
from pipeline.render.text import Text
from pipeline.source import Figure

DRAWN = 0.6  # of the page's depth: the size at which a picture for a whole page is set
PANEL = 0.13  # of the page's depth: a caption that is deeper than this is set wider


def offer_bleed(text: Text, display: Display, asked: Figure) -> None:
    """Change a figure's display so that, if it floats, it runs off the edges that it stands at."""
    context, picture, unbled = text.context, display.values["picture"], display.trials
    display.photo = Photo(picture.focus, context.theme.bleed)
    display.fills = display.span == "spread" and not (display.at or asked.height)
    if display.span == "full-page":
        where, hint = "on a picture that fills its page", "Take it out, or change the span."
        asked.warn_ignored(context.report, "height", "lines", where=where, hint=hint)

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        """On a whole page, only the caption has a span: the narrowest that suits its length."""
        sizes = [
            trial._replace(values=trial.values | {"picture": picture}, limit=1)
            for trial in unbled(span, columns)
        ]
        if not (display.fills or display.span == "full-page"):
            yield from sizes
            return
        values = sizes[0].values | {"depth": DRAWN * context.grid.depth}
        yield from (Trial(narrow, values, DRAWN + PANEL) for narrow in range(1, columns))
        yield Trial(columns, values, limit=1)

    display.floated_trials = trials
