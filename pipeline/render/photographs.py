"""The photographs in an article's text, and whether they are sharp enough for another use."""

import re
from math import inf

from pipeline.caching.entries import key_for
from pipeline.components import registry
from pipeline.model.printer import LEAST_RESOLUTION
from pipeline.pictures.tone import is_photograph
from pipeline.render.context import Picture, RenderContext
from pipeline.source import Article, Figure, Node, plain_text
from pipeline.support import reads
from pipeline.support.lengths import POINTS_PER_INCH

DRAWINGS = (".svg", ".pdf")
# A scan has the tones of a photograph, and only its name can tell.
SCAN = re.compile(r"(?<![a-z])(map|diagram|chart|screenshot)s?(?![a-z])[^/]*$", re.IGNORECASE)


def figure_shown(article: Article, node: Node) -> Figure | None:
    """The article's own figure, if the node is a `::figure` that shows one."""
    is_figure = (node.kind, node.name) == ("block_directive", "figure")
    return article.things("figures").get(node.text.strip()) if is_figure else None


def photograph_shown(article: Article, node: Node) -> str | None:
    """The file of the figure that a node shows, unless that is a drawing."""
    figure = figure_shown(article, node)
    file = figure.file.file if figure else node.attrs.get("src") if node.kind == "figure" else None
    return file if file and not file.lower().endswith(DRAWINGS) else None


def _figures(article: Article) -> list[Node]:
    return [node for node in article.structure if node.kind == "figure" or node.name == "figure"]


def _in_listing(context: RenderContext, article: Article) -> Figure | None:
    return registry.LISTINGS.model().picture_of(context.job, article) if article.layout else None


def has_photographs(context: RenderContext, article: Article) -> bool:
    figures = filter(None, (article.art, _in_listing(context, article)))
    if any(not figure.file.file.lower().endswith(DRAWINGS) for figure in figures):
        return True
    return any(photograph_shown(article, node) for node in _figures(article))


def may_crop(context: RenderContext, file: str) -> bool:
    """Whether a raster is a photograph, and no map or diagram, so that it may be cropped unasked.

    The answer is cached, since it needs the file decoded, and each edit would ask again.
    """
    if SCAN.search(file):
        return False
    key = key_for("is a photograph", reads.digest_of(path := context.job.root / file))
    if (known := context.cache.get(key)) is None:
        context.cache.put(key, known := bytes([is_photograph(reads.read_bytes(path))]))
    return any(known)


def least_ppi(context: RenderContext) -> float:
    """The fewest pixels to the inch that all of the magazine's printers accept."""
    finest = max(printer.resolution for printer in context.job.magazine.printers.values())
    return finest * LEAST_RESOLUTION


def widest(context: RenderContext, picture: Picture) -> float:
    """The most points that a picture can be wide, and still have enough pixels."""
    return (picture.pixels or inf) * POINTS_PER_INCH / least_ppi(context)


def is_sharp(context: RenderContext, picture: Picture, width: float, depth: float) -> bool:
    """Whether a picture has the pixels to cover so many points."""
    return max(width, depth * picture.ratio) <= widest(context, picture)


def sharp_picture(
    context: RenderContext, article: Article, art: Picture | None, width: float, depth: float
) -> Picture | None:
    """The article's art, or else the first of its photographs that can fill so many points."""
    if art or not article.web:  # the contents are on the web too
        return art
    if (box := _in_listing(context, article)) and (picture := context.picture(box.file.file, None)):
        picture.alt = box.alt or (box.caption or article.title).plain
        picture.frame(box.crop, box.focus)
        if is_sharp(context, picture, width, depth):
            return picture
    for node in _figures(article):
        file, figure = photograph_shown(article, node), figure_shown(article, node)
        if file and (picture := context.picture(file, None)):
            caption = figure.caption.nodes if figure and figure.caption else node.children
            picture.alt = (figure.alt if figure else node.attrs.get("alt")) or plain_text(caption)
            if figure:
                picture.frame(figure.crop, figure.focus)
            if is_sharp(context, picture, width, depth):
                return picture
    return None
