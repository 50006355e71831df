"""Renders paid advertisements, and the house ads that plug holes."""

from math import log

from pipeline.model.copy import Spec, Take, TakeName
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, HouseAd
from pipeline.render import exhibits, standins
from pipeline.render.context import Picture, RenderContext, Rendered, StandIn
from pipeline.render.story import SCALES, StoryBuilder
from pipeline.source import AdEntry, Article, Asset

Size = tuple[float, float]
MISSHAPEN = 0.1  # how far the art's proportions may differ from its space's without a warning
RESIZED = 0.02  # how far a PDF, which states its size, may be scaled or cropped without one
WIDEST_BLEED = 18  # points
LEAST_SHOWN = 0.8  # of art that is cropped to fill a page
LEAST_LINES = 6
GROWTH = 1.22  # from one depth of a house ad to the next


def _spaces(grid: Grid, size: str) -> list[Size]:
    """The spaces that an ad of this size may fill. All span whole columns, so text fits by them."""
    columns, share = grid.columns, {"third": 1 / 3, "sixth": 1 / 6}.get(size, 1 / 2)
    spans = {
        "half-wide": [columns],
        "half-tall": [(columns + 1) // 2],
        "third": range(1, columns + 1),
        "sixth": range(1, max(columns, 2)),
    }[size]
    lines = ((span, int((grid.lines + 1) * share * columns / span) - 1) for span in spans)
    found = [(grid.measure(columns, span), min(n, grid.lines) * grid.leading) for span, n in lines]
    return [(grid.width / 2, grid.depth)] if size == "half-tall" and columns == 1 else found


def _mismatch(picture: Picture, shape: Size) -> float:
    """How far a picture's proportions are from a space's: 0 if they are the same."""
    return abs(log(picture.ratio * shape[1] / shape[0]))


def _unmarked_bleed(picture: Picture, page: Size) -> float:
    """The bleed of a PDF that states none, but is larger than the page by as much on every side."""
    if not picture.trim or picture.bleed:
        return 0
    across, down = ((has - wanted) / 2 for has, wanted in zip(picture.trim, page, strict=True))
    return across if 1 < across <= WIDEST_BLEED and abs(across - down) < 0.5 else 0


def _resizing(picture: Picture, shape: Size, full: bool) -> str | None:
    """Words for how a PDF is scaled or cropped to its space, if its advertiser would notice."""
    if not picture.trim or (full and _unmarked_bleed(picture, shape)):
        return None
    least, most = sorted(wanted / has for wanted, has in zip(shape, picture.trim, strict=True))
    scale = most if full else least
    changes = [f"printed at {scale:.0%} of its size"] * (abs(scale - 1) > RESIZED)
    changes += [f"cropped by {1 - least / most:.0%}"] * (full and 1 - least / most > RESIZED)
    return " and ".join(changes) or None


def _picture_take(
    context: RenderContext, name: str, asset: Asset, picture: Picture, shape: Size, full: bool
) -> Take:
    bleeds = full and _mismatch(picture, shape) <= MISSHAPEN
    values = {
        "picture": picture,
        "width": shape[0],
        "height": shape[1],
        "full": full,
        "bleeds": bleeds,
        "margin": _unmarked_bleed(picture, shape) if full else 0,
    }
    wanted = exhibits.of_picture(picture, asset.place, least_share=LEAST_SHOWN)
    spec = Spec(context.markup("furniture/ad.html", **values), *shape, exhibits=wanted)
    return Take(name, asset.place, (spec,), whole=True)


def ad(context: RenderContext, entry: AdEntry, serial: int) -> Rendered[Ad] | None:
    """A paid ad, or None if its art cannot be used. `serial` tells apart ads with the same art."""
    asset, grid = entry.ad, context.grid
    full = entry.size == "full"
    spaces = [(grid.page_width, grid.page_height)] if full else _spaces(grid, entry.size)
    name, shape = str(TakeName.of_ad(asset.file, serial)), spaces[0]
    alt = entry.alt or "Advertisement"
    picture = None if entry.due else context.picture(asset.file, asset.place, alt)
    if picture and not isinstance(picture, StandIn):
        shape = _nearest_space(context, asset, picture, spaces, full)
        take = _picture_take(context, name, asset, picture, shape, full)
    elif picture or entry.due:
        take = Take(name, asset.place, (standins.ad(context, entry, *shape),), whole=True)
    else:
        return None
    near = entry.near.file if entry.near else None
    space = None if full else shape
    made = Ad(asset.file, entry.place, name, space, entry.side, entry.on_page, near)
    return Rendered(made, [take])


def _nearest_space(
    context: RenderContext, asset: Asset, picture: Picture, spaces: list[Size], full: bool
) -> Size:
    """The space that best suits the art's proportions. Warns if even that one does not."""
    shape = min(spaces, key=lambda shape: _mismatch(picture, shape))
    sizes = " or ".join(f"{width:.0f} × {height:.0f} pt" for width, height in spaces)
    hint = f"Ask for art of {sizes}."
    if _mismatch(picture, shape) > MISSHAPEN:
        message = f"{asset.path.name} is not the shape of its space, so it does not fill it"
        context.report.warning("ad-shape", asset.place, message, hint)
    elif picture.trim and (change := _resizing(picture, shape, full)):
        width, height = picture.trim
        message = f"{asset.path.name} is {width:.0f} × {height:.0f} pt, so it is {change}"
        context.report.warning("ad-size", asset.place, message, hint)
    return shape


def drawn_house_ad(context: RenderContext, asset: Asset) -> Rendered[HouseAd] | None:
    """A house ad that is a picture or PDF, with a take for each number of columns."""
    grid = context.grid
    if not (picture := context.picture(asset.file, asset.place, "Advertisement")):
        return None
    widths = (grid.measure(grid.columns, span) for span in range(1, grid.columns + 1))
    sizes = {
        (min(w, grid.depth * picture.ratio), min(w / picture.ratio, grid.depth)) for w in widths
    }
    takes = [
        _picture_take(
            context, str(TakeName(asset.file, f"house-{n}")), asset, picture, shape, False
        )
        for n, shape in enumerate(sorted(sizes))
    ]
    return Rendered(HouseAd(asset.file, tuple(take.name for take in takes)), takes)


def written_house_ad(context: RenderContext, article: Article, ordinal: int) -> Rendered[HouseAd]:
    """A house ad that is an article, with takes of many depths for make-up to choose from."""
    grid = context.grid
    builder = StoryBuilder(context, article, ordinal)
    builder.text.set_apart, builder.kind = None, "house-ad"
    body = builder.body(grid.width)
    footnotes = list(builder.text.notes.values())
    wanted = (*builder.in_body(), *builder.text.in_notes)
    lines = float(grid.lines)
    while lines >= LEAST_LINES:
        depth = round(lines) * grid.leading
        specs = [
            Spec(
                builder.markup("whole", body=body, footnotes=footnotes, depth=depth, scale=scale),
                grid.width,
                depth,
            )
            for scale in SCALES[::2]
        ]
        specs = [builder.with_art(spec, *wanted) for spec in specs]
        builder.add(f"house-{round(lines)}", specs, whole=True, spare=True)
        lines /= GROWTH
    names = tuple(take.name for take in builder.takes)
    return Rendered(HouseAd(article.file, names), builder.takes, builder.wordings())
