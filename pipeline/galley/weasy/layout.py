"""Sets one take: lays it out on an endless page, cuts it and paints it.

A take lists its specs (width, depth and markup) in order of preference, and the first that fits is
used. A spec is given up as early as can be: before layout if a table is too wide, and before
painting if it is too deep. The last is always finished, and what does not fit it is reported.

An elastic photograph is set once, at its usual size, since make-up can scale it. Only its caption
is wanted in the take's other `measures`, and not even that if it is one short line.
"""

import gc
import traceback
from copy import deepcopy
from dataclasses import replace as changed
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace
from weasyprint import HTML
from weasyprint.formatting_structure.boxes import (
    BlockBox,
    BlockReplacedBox,
    Box,
    LineBox,
)
from weasyprint.formatting_structure.build import build_formatting_structure
from weasyprint.layout import LayoutContext, initialize_page_maker
from weasyprint.layout.page import PageType, make_page, set_page_type_computed_styles
from weasyprint.layout.preferred import table_and_columns_preferred_widths
from weasyprint.logger import LOGGER

from pipeline.galley.hyphenation import patterns_of
from pipeline.galley.line_breaking import FEW_HYPHENS, FREE_HYPHENS
from pipeline.galley.weasy import hooks
from pipeline.galley.weasy.art import BASE_URL, NO_FETCHER, PictureLoader
from pipeline.galley.weasy.cascade import Cascade
from pipeline.galley.weasy.cutting import Cut, CutBlock, Cutter
from pipeline.galley.weasy.fonts import FontCache, as_default, font_config_of
from pipeline.galley.weasy.recording import RecordingStream, ResourcePool
from pipeline.galley.weasy.slugs import SlugPainter
from pipeline.galley.weasy.structure import read_structure
from pipeline.galley.weasy.stylesheets import read_alone
from pipeline.model.copy import DEFAULT_LANGUAGE, ROOMY_EMS, HouseStyle, Spec, Take
from pipeline.model.galley import Block, Galley
from pipeline.model.grid import HAIR
from pipeline.support.diagnostics import Diagnostic, Place
from pipeline.support.interpreter import patched, uncollected, with_headroom
from pipeline.support.lengths import POINTS_PER_PIXEL
from pipeline.support.resources import BUNDLED, DEFAULT_THEME, stylesheets, templates

ENDLESS = 1e8
DEEPEST_WRAP = 0.9  # of a column, which must also hold the lines that are kept with it
GC_THRESHOLD = 100_000  # new objects, or some 15 MB, before it is worth collecting them


class TakeSetter:
    """Sets takes in one house style, sharing styles, shaped words and drawings among them."""

    def __init__(self, style: HouseStyle) -> None:
        """Parse the stylesheets. Pango is left alone, so that the process can still be forked."""
        self.style = style
        justification = FEW_HYPHENS if style.defaults >= 2 else FREE_HYPHENS
        self.font_cache = FontCache(style.hyphenation, justification)
        self.cascade = Cascade(style.sheets)
        self.collector = self.cascade.collector
        patterns_of(style.language)

    @staticmethod
    def preload() -> None:
        """Parse the built-in stylesheets before the house style is known: most will be in it."""
        for name, path in stylesheets(templates(BUNDLED, DEFAULT_THEME)).items():
            read_alone(name, path.read_text("utf-8"))
        patterns_of(DEFAULT_LANGUAGE)

    @cached_property
    def font_config(self) -> Any:
        return font_config_of(self.style.fonts)

    def start_build(self, style: HouseStyle) -> None:
        """Forget the pictures, which may have changed since the last build."""
        self.picture_loader = PictureLoader(style, self.collector.records)

    @with_headroom
    def set(self, take: Take) -> Galley:
        """The take's galley. An exception within WeasyPrint becomes an error of the take."""
        try:
            with patched(*hooks.PATCHES), as_default(self.font_config), self.collector.collecting():
                return self._set(take)
        except Exception as error:
            *_, (raiser, _) = traceback.walk_tb(error.__traceback__)
            if not raiser.f_globals["__name__"].startswith("weasyprint."):
                raise
            message = f"WeasyPrint failed on this: {type(error).__name__}: {error}"
        hint = "Take rules out of the magazine's stylesheets, to find the one that it fails on."
        failure, spec = Diagnostic("error", "not-painted", take.place, message, hint), take.specs[0]
        return Galley(spec.width, (), spec.span, fits=False, diagnostics=(failure,))

    def _set(self, take: Take) -> Galley:
        galley, document, markup = None, None, ""
        with uncollected():
            for spec in take.specs:
                last = spec is take.specs[-1]
                before, markup = markup, take.markup_of(spec)
                if document is None or markup != before:
                    document = self.picture_loader.context = None
                    if gc.get_count()[0] > GC_THRESHOLD:
                        gc.collect(0)
                    self.collector.clear()
                    document = self._read(markup)
                if not last and _too_narrow(*document[1:], spec):
                    continue
                if galley := self._try(take, spec, document, last):
                    break
                document = None  # layout has changed its boxes
            document = self.picture_loader.context = None
        assert galley
        records = self.collector.diagnostics(take.place)
        galley = self._in_measures(take, spec, galley) if galley.elastic else galley
        found = (*self.cascade.diagnostics, *galley.diagnostics, *records)
        return replace(galley, diagnostics=found, spec=take.specs.index(spec))

    def _in_measures(self, take: Take, spec: Spec, galley: Galley) -> Galley:
        """A photograph's galley, with a setting of its caption for each measure that needs one."""
        picture, *caption = galley.blocks
        found = [galley]
        for width in take.measures if caption else ():
            needs = [each.blocks[1].settings[0].width for each in found]
            serves = (
                need <= width and need < each.width for need, each in zip(needs, found, strict=True)
            )
            if width == spec.width or any(serves):
                continue
            other = changed(spec, width=width, limit=None)
            each = self._try(take, other, self._read(take.markup_of(spec)), last=False)
            if each and each.elastic and len(each.blocks) == len(galley.blocks):
                found.append(each)
        self.picture_loader.context = None
        blocks = (
            replace(block, settings=tuple(each.blocks[n].settings[0] for each in found))
            for n, block in enumerate(caption, 1)
        )
        glyphs: dict[str, dict[int, str]] = {}
        for font, more in (item for each in found for item in each.glyphs.items()):
            glyphs[font] = more | glyphs.get(font, {})
        resources = {name: used for each in found[::-1] for name, used in each.resources.items()}
        return replace(galley, blocks=(picture, *blocks), glyphs=glyphs, resources=resources)

    def _try(
        self, take: Take, spec: Spec, document: tuple[Any, LayoutContext, Box], last: bool
    ) -> Galley | None:
        """Lay out, cut and paint by one spec. None if it does not fit and is not the last."""
        html, context, root = document
        page = _lay_out(html, context, root, spec.width / POINTS_PER_PIXEL)
        body = page.children[0]
        cutter = Cutter(spec.depth / POINTS_PER_PIXEL)
        if take.measures or not take.whole:
            cutter.cut(body)
        elastic = bool(take.measures) and _is_bare(cutter.cut_blocks, body, spec)
        if take.whole and not elastic:
            cutter.cut_blocks = [CutBlock([Cut(0, body.margin_height(), [body])])]
        if not last and _too_deep(cutter.cut_blocks, spec):
            return None
        elements, tags = read_structure(html.etree_element)
        pool = ResourcePool(self.font_cache)
        painter = SlugPainter(RecordingStream(pool, elements), page, context, self.style.leading)
        blocks = painter.blocks(cutter.cut_blocks)
        blocks = _with_widths(blocks, body, spec.width) if elastic else blocks
        headers = tuple(map(painter.header, cutter.headers))
        glyphs: dict[str, dict[int, str]] = {}
        for font, glyph, text in sorted(pool.all_glyphs(), reverse=True):
            glyphs.setdefault(font, {})[glyph] = text
        galley = Galley(
            spec.width,
            blocks,
            spec.span,
            spec.turned,
            cues=cutter.cues,
            headers=headers,
            tags=tuple(tags),
            resources=pool.resources,
            glyphs=glyphs,
            language=html.etree_element.get("lang", ""),
            elastic=elastic,
        )
        page.children = []  # the page is in a cycle, and would keep every box for the collector
        misfits = _misfits(galley, take, spec, painter.overset, cutter.wraps)
        if not last and (misfits or painter.forced):
            return None
        found = [] if take.spare else misfits
        for line, characters in painter.missing:
            message = f'no bundled font has "{characters[0]}" (U+{ord(characters[0]):04X})'
            hint = "Use another character, or put a font that has it in the magazine's fonts/."
            found.append(Diagnostic("error", "missing-glyph", _at(take, line), message, hint))
        return replace(galley, fits=not misfits, diagnostics=tuple(found))

    def _read(self, markup: str) -> tuple[Any, LayoutContext, Box]:
        """Parse a spec's markup, and build its styles and boxes."""
        html = HTML(string=markup, base_url=BASE_URL, url_fetcher=NO_FETCHER)
        context = self.cascade.context(html, self.font_config)
        context.font_cache, context.picture_loader, self.picture_loader.context = (
            self.font_cache,
            self.picture_loader,
            context,
        )
        context.get_image_from_uri = partial(
            self.picture_loader.find, url_fetcher=NO_FETCHER, context=context
        )
        root = build_formatting_structure(
            html.etree_element,
            context.style_for,
            context.get_image_from_uri,
            html.base_url,
            context.target_collector,
            context.counter_style,
            context.footnotes,
        )
        # A galley has no viewport. WeasyPrint resets one of these, in a style that takes share.
        root.viewport_overflow = "visible"
        for box in (root, *root.children):
            box.style["overflow"] = "visible"
        return html, context, root


def _lay_out(html: Any, context: LayoutContext, root: Box, width: float) -> Box:
    """The page box of a document, laid out at this width with no limit to its depth."""
    initialize_page_maker(context, root)
    context.rendered_notes = []
    kind = PageType("right", False, "", 0, ())
    styles = context.style_for.get_computed_styles()
    if not hasattr(root.style, "page_styles"):  # takes share them, as they do the root's
        set_page_type_computed_styles(kind, html, context.style_for)
        root.style.page_styles = {key: style for key, style in styles.items() if key[0] == kind}
    styles |= root.style.page_styles
    context.style_for(kind)["size"] = (width, ENDLESS)
    page: Box
    page, rest, *_ = make_page(context, root, kind, None, 1, deepcopy(context.page_maker[0][3]))
    if rest:
        LOGGER.error("a style forces a page break, but pages are only made after the text is set")
    return page


def _is_bare(cut_blocks: list[CutBlock], body: Box, spec: Spec) -> bool:
    """Whether a figure fits, and starts with a picture as wide as itself, with no border or tint.

    A magazine's own template or style may have made it otherwise, and then it cannot be rescaled.
    """
    if not cut_blocks or body.margin_height() * POINTS_PER_PIXEL > spec.depth:
        return False
    match [leaf for cut in cut_blocks[0].cuts for leaf in cut.leaves]:
        case [BlockReplacedBox() as box] if not cut_blocks[0].backdrops:
            framed = box.border_height() > box.height or box.style["object_fit"] != "contain"
            joined = all(cut.keep for block in cut_blocks[:-1] for cut in block.cuts)
            return joined and not framed and box.width * POINTS_PER_PIXEL > spec.width - 1
    return False


def _with_widths(blocks: tuple[Block, ...], body: Box, measure: float) -> tuple[Block, ...]:
    """A photograph's blocks, each with the width that its caption needs.

    That is the measure, unless the caption is one plain line that starts at the left.
    """
    lines = [box for box in body.descendants() if isinstance(box, LineBox)]
    if (
        len(blocks) == 2
        and len(lines) == 1
        and lines[0].style["text_align_all"] in ("left", "start")
    ):
        setting = blocks[1].settings[0]
        measure = measure if setting.backdrops else min(setting.slugs[0].right, measure)
    return tuple(
        replace(block, settings=(replace(block.settings[0], width=measure),)) for block in blocks
    )


def _too_narrow(context: LayoutContext, box: Box, spec: Spec) -> bool:
    """Whether a table needs more width, which is known without laying it out."""
    if not box.is_table_wrapper:
        children = box.children if isinstance(box, BlockBox) else ()
        return any(_too_narrow(context, child, spec) for child in children)
    needed, _, narrowest, widest, *_ = table_and_columns_preferred_widths(context, box)
    if spec.roomy:
        enough = ROOMY_EMS * box.style["font_size"]
        wanted = (min(most, enough) - least for least, most in zip(narrowest, widest, strict=True))
        needed += sum(max(more, 0) for more in wanted) / 2
    return bool(needed * POINTS_PER_PIXEL > spec.width + HAIR)


def _too_deep(cut_blocks: list[CutBlock], spec: Spec) -> bool:
    """Whether a galley clearly needs more depth, which is known without painting it."""
    cuts = [cut for cut_block in cut_blocks for cut in cut_block.cuts]
    needs = [(cut.bottom - cut.top, spec.depth) for cut in cuts]
    needs += [(cuts[-1].bottom - cuts[0].top, spec.limit)] if cuts and spec.limit else []
    return any(pixels * POINTS_PER_PIXEL > most + 1 for pixels, most in needs)


def _at(take: Take, line: int) -> Place:
    return Place(take.place.file, line or take.place.line)


def _misfits(
    galley: Galley, take: Take, spec: Spec, overset: list[int], wraps: list[tuple[float, int]]
) -> list[Diagnostic]:
    """The errors for text that leaves its frame, and for a part too deep to place."""
    found = []
    for line in overset[:1]:
        message = "this text does not fit its frame, and would overprint or be cut off"
        hint = "Shorten it; if it is a table, split it into two with fewer columns."
        found.append(Diagnostic("error", "too-wide", _at(take, line), message, hint))
    parts = [
        (slug.bottom - slug.top, spec.depth, slug.line)
        for block in galley.blocks
        for slug in block.settings[0].slugs
    ]
    parts += [
        (pixels * POINTS_PER_PIXEL, DEEPEST_WRAP * spec.depth, line) for pixels, line in wraps
    ]
    for height, most, line in [*parts, (galley.height, spec.limit or ENDLESS, 0)]:
        if height > most + HAIR:
            message = (
                f"this is {height:.0f} pt deep and cannot be divided, but has only {most:.0f} pt"
            )
            hint = "Shorten it, or split it in two."
            found.append(Diagnostic("error", "too-deep", _at(take, line), message, hint))
            break
    return found
