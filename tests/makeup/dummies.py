"""Seeded issues of dummy galleys: all that make-up sees, with no type set."""

import random
from dataclasses import replace
from math import ceil

from pipeline.model import rate_card
from pipeline.model.copy import FACING
from pipeline.model.galley import Area, Art, Block, Galley, Mark, Setting, Slug
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, Float, Head, HouseAd, Photo, Schedule, Story
from pipeline.support.diagnostics import Place

PLACE = Place("issue.yaml")
GRIDS = (
    Grid(),
    Grid(595.28, 841.89, inside=50, outside=30),
    Grid(419.53, 595.28, 40, 40, 36, 36, columns=2, leading=12.5),
    Grid(columns=4),
)


class Dummy:
    def __init__(self, seed, page_openers=False, photographs=False, elastic=False, leadings=False):
        self.photographs, self.elastic, self.leadings = photographs, elastic, leadings
        self.chance, self.page_openers = random.Random(seed), page_openers
        self.grid = self.chance.choice(GRIDS)
        self.leading = self.grid.leading  # of the story in hand
        self.galleys = {}

    def sometimes(self, odds, value, otherwise=None):
        return value if self.chance.random() < odds else otherwise

    def add(self, name, width, blocks, **more):
        self.galleys[name] = Galley(width, tuple(blocks), **more)
        return name

    def solid(self, name, width, height, **more):
        return self.add(
            name, width, [Block((Setting((Slug(0, height, marks=(Mark(b"BT ET"),)),)),))], **more
        )

    def lines(self, count, height, calls=0, header=-1, strain=0, plain=False):
        slugs = (
            Slug(
                n * height,
                (n + 1) * height,
                keep=not plain and count > 1 and n in (0, count - 2),
                hyphen=not plain and n < count - 1 and self.chance.random() < 0.2,
                calls=calls * (n >= count // 2),
                header=header if n else -1,
            )
            for n in range(count)
        )
        return Setting(tuple(slugs), strain=strain)

    def paragraph(self, calls):
        leading = self.leading
        count = self.chance.choice((1, 2, 3, 5, 8, 13, 21, 90 if self.chance.random() < 0.1 else 4))
        others = [n for n in (count - 1, count + 1) if n > 2 and self.chance.random() < 0.4]
        settings = [self.lines(count, leading, calls)]
        settings += [self.lines(n, leading, calls, strain=self.chance.random()) for n in others]
        return Block(tuple(settings), grid=0)

    def subhead(self):
        slug = Slug(0, self.leading, keep=True)
        return Block((Setting((slug,)),), space=self.leading, grid=0, give=True)

    def bleeding(self, name, columns):
        """A picture that bleeds, among the text or on a page of its own; or a spread's halves."""
        chance, grid = self.chance, self.grid
        sides, page = self.sometimes(0.2, ("left", "right"), (None,)), chance.random() < 0.2
        span = columns if sides[0] and not page else chance.randint(1, columns)
        width, depth = grid.measure(columns, span), chance.uniform(30, 0.8 * grid.depth)
        seen = Area(0, 0, width * chance.uniform(0.3, 1), depth * chance.uniform(0.3, 1))
        art = Art("p.jpg", "", seen, seen, 1, 1, False, {}, {}, {})
        blocks = [Block((Setting((Slug(0, depth, keep=True, art=(art,)),)),))]
        caption = self.sometimes(
            0.7, [Block((self.lines(chance.randint(1, 3), 9.5),), space=4)], []
        )
        at, photo = chance.choice((None, "here", "top", "bottom")), Photo((chance.random(), 0), 9)
        return [
            Float(
                self.add(f"{name}-{side}", width, blocks + caption * (side != "right"), span=span),
                at,
                page=page,
                side=side,
                leads=side == "left",
                place=PLACE,
                photo=photo,
            )
            for side in sides
        ]

    def photograph(self, name, columns):
        """An elastic photograph of any shape and resolution, with a caption of any length."""
        chance, grid = self.chance, self.grid
        ratio, width = (
            chance.choice((0.3, 2 / 3, 1, 4 / 3, 1.5, 1.5, 2.5, 6)),
            grid.measure(columns),
        )
        depth = min(width / ratio, 0.6 * grid.depth)
        seen = Area(0, 0, depth * ratio, depth)
        art = Art("p.jpg", "", seen, seen, 1, 1, False, {}, {}, {})
        blocks = [Block((Setting((Slug(0, depth, keep=True, art=(art,)),)),))]
        if words := chance.choice((0, 80, 300, 900)):
            measures = [min(grid.measure(columns, n + 1), words) for n in range(columns)]
            lines = (
                [Slug(9.5 * n, 9.5 * n + 9.5, True) for n in range(ceil(words / m))]
                for m in measures
            )
            settings = (Setting(tuple(s), width=m) for s, m in zip(lines, measures, strict=True))
            blocks.append(Block(tuple(settings), space=4))
        widest, trim = chance.choice((100, 300, 650, 650)), self.sometimes(0.8, 0.15, 0)
        photo = Photo((chance.random(), chance.random()), widest=widest, trim=trim)
        at = self.sometimes(0.2, chance.choice(("top", "bottom")))
        return [Float(self.add(name, width, blocks, elastic=True), at, place=PLACE, photo=photo)]

    def gallery(self, name, columns):
        """Rows of pictures, the last of which keeps with the caption."""
        span, count = self.chance.randint(1, columns), self.chance.randint(1, 10)
        depths = [self.chance.uniform(40, 0.6 * self.grid.depth) for _ in range(count)]
        slugs = [Slug(0, depth, keep=n == count - 1) for n, depth in enumerate([*depths, 14])]
        blocks = [Block((Setting((slug,)),), space=5) for slug in slugs]
        return [
            Float(self.add(f"{name}-gallery", self.grid.measure(columns, span), blocks, span=span))
        ]

    def floats(self, name, columns):
        chance, grid = self.chance, self.grid
        if self.elastic and chance.random() < 0.75:
            return self.photograph(name, columns)
        if self.photographs and chance.random() < 0.7:
            return chance.choice((self.bleeding, self.bleeding, self.gallery))(name, columns)
        kind = chance.choices(
            ("picture", "table", "page", "turned", "quote", "spread", "leaf"), (9, 6, 1, 1, 2, 1, 1)
        )[0]
        span = chance.randint(1, columns) if kind in ("picture", "table", "quote") else columns
        width, at = (
            grid.measure(columns, span),
            chance.choice((None, None, "here", "top", "bottom")),
        )
        height = chance.uniform(20, grid.depth * chance.choice((0.3, 0.6, 1)))
        if kind in ("spread", "leaf"):
            sides = ("left", "right") if kind == "spread" else ("right", "left")
            width += grid.inside * (kind == "spread")
            takes = [
                self.solid(f"{name}-{side}", width, height - 9 * (side == "left"), span=span)
                for side in sides
            ]
            return [
                Float(take, at, side=side, leads=side == sides[0])
                for take, side in zip(takes, sides, strict=True)
            ]
        if kind in ("table", "turned"):
            rows = Block((self.lines(chance.choice((3, 10, 30, 200)), 11.3, header=0),))
            turned = kind == "turned"
            more = {"span": span, "turned": turned, "headers": (Slug(0, 14),)}
            self.add(name, grid.depth if turned else width, [rows], **more)
        else:
            self.solid(name, width, height, span=span)
        inline = at == "here" or (kind == "table" and not at)
        return [Float(name, at, inline, page=kind == "page", optional=kind == "quote")]

    def story(self, name, paragraphs, demands=True):
        chance, grid = self.chance, self.grid
        columns = self.sometimes(0.2, chance.randint(1, 4), grid.columns)
        measure = grid.measure(columns)
        own = self.sometimes(0.7, chance.choice((8.5, 10, 11.7, 14))) if self.leadings else None
        self.leading = own or grid.leading
        blocks, floats, cues, notes = [], [], {}, []
        float_odds, note_odds = chance.choice((0, 0.1, 0.4)), chance.choice((0, 0, 0.3))
        for n in range(paragraphs + 1):
            while demands and chance.random() < float_odds:
                floats += (new := self.floats(f"{name}:float-{len(floats)}", columns))
                cues |= {spec.take: len(blocks) for spec in new}
            if n < paragraphs:
                blocks += self.sometimes(0.15, [self.subhead()], [])
                if called := chance.random() < note_odds:
                    notes.append(Block((self.lines(chance.choice((1, 2, 6, 70)), 8.6),)))
                blocks.append(self.paragraph(len(notes) * called))
        more = {"leading": own}
        if notes:
            ends = {f"note-{n}": n for n in range(1, len(notes) + 1)}
            more["notes"] = self.add(f"{name}:notes", measure, notes, cues=ends)
            more["note_rule"] = self.solid(f"{name}:rule", measure, 8)
        if demands and chance.random() < 0.8:
            more["jump_line"] = self.solid(f"{name}:jump-line", measure, grid.leading)
            more["jump_heads"] = self.heads(f"{name}:jump-head", columns, 20, "regular")
            more["jump_after"] = self.sometimes(0.15, chance.randint(1, 3))
            more["jump_to"] = self.sometimes(0.1, chance.randint(3, 14))
        if demands:
            more["start"] = self.sometimes(0.3, chance.choice(("left", "right", "run-on")))
            more["on_page"] = self.sometimes(0.04, chance.randint(2, 30))
        heads = self.heads(f"{name}:opener", columns, chance.uniform(20, 300), "regular")
        heads += self.heads(f"{name}:grand", columns, 350, "grand")[:1]
        body = self.add(f"{name}:text", measure, blocks, cues=cues)
        feature = paragraphs > 20
        return Story(name, PLACE, body, columns, heads, tuple(floats), feature=feature, **more)

    def with_page_opener(self, story):
        """The story, opening with a whole page or a banner, which may be half of a spread."""
        grid, size = self.grid, self.chance.choice(("page", "page", "banner"))
        height = grid.page_height if size == "page" else self.chance.uniform(30, grid.depth - 80)
        shape = {"width": grid.page_width, "height": height, "span": story.columns}
        head = Head(self.solid(f"{story.name}:opener-page", **shape), size)
        start = story.start if story.start in ("left", "right") else "new-page"
        if self.chance.random() < 0.6:
            return replace(story, heads=(head,), start=start)
        take = self.solid(f"{story.name}:{FACING}", **shape)
        floats = (Float(take, "top", page=size == "page", side="right"), *story.floats)
        return replace(story, heads=(head,), start="left", floats=floats)

    def heads(self, name, columns, height, size):
        return tuple(
            Head(self.solid(f"{name}-{n}", self.grid.measure(columns, n), height, span=n), size)
            for n in range(columns, 0, -1)
        )

    def ad(self, name, stories):
        chance, grid = self.chance, self.grid
        width = grid.measure(grid.columns, chance.randint(1, grid.columns))
        size = self.sometimes(0.7, (width, chance.choice((grid.lines, 30, 19)) * grid.leading))
        take = self.solid(name, *(size or (grid.page_width, grid.page_height)))
        on_page = self.sometimes(0.15, chance.randint(1, 20))
        side = None if on_page else self.sometimes(0.2, chance.choice(("left", "right")))
        return Ad(
            name, PLACE, take, size, side, on_page, self.sometimes(0.2, chance.choice(stories))
        )

    def schedule(self):
        chance, grid = self.chance, self.grid
        names = [f"story-{n}.md" for n in range(chance.randint(1, 6))]
        entries = [self.story(name, chance.choice((0, 1, 4, 15, 25, 60))) for name in names]
        if self.page_openers:
            entries = [self.sometimes(0.6, self.with_page_opener(e), e) for e in entries]
        for n in range(chance.choice((0, 0, 1, 4))):
            entries.insert(chance.randint(0, len(entries)), self.ad(f"ad-{n}", names))
        back = Ad("back", PLACE, self.solid("back", grid.page_width, grid.page_height))
        sizes = [self.solid(f"house-{n}", grid.width, n * grid.leading) for n in (8, 20)]
        return Schedule(
            grid,
            PLACE,
            tuple(entries),
            closing=self.sometimes(0.3, (back,), ()),
            insert=self.sometimes(0.2, (self.story("insert.md", 10, False),), ()),
            fillers=self.sometimes(0.5, (self.story("filler.md", 2, False),), ()),
            house_ads=self.sometimes(0.5, (HouseAd("house", tuple(sizes)),), ()),
            extent=self.sometimes(0.2, 4 * chance.randint(1, 10)),
        )


class Advertised(Dummy):
    """An issue with many ads from the whole rate card, and with coupons."""

    def booking(self, name):
        chance, grid = self.chance, self.grid
        size = chance.choice((*rate_card.SIZES, "full", "own"))
        own = {"own": (chance.uniform(40, grid.width), chance.uniform(40, grid.depth))}
        top, coupon = chance.random() < 0.4, chance.random() < 0.3
        shape = chance.choice(rate_card.shapes(grid, size, own, chance.random() < 0.4, top))
        if size == "spread":
            page = grid.page_width, grid.page_height
            left, right = (self.solid(f"{name}-{n}", *page) for n in (1, 2))
            return [
                Ad(name, PLACE, left, side="left", facing=right, coupon=coupon),
                Ad(name, PLACE, right, side="right", facing=left, coupon=coupon),
            ]
        part = bool(shape.space)
        side = self.sometimes(0.2, chance.choice(("left", "right")))
        ad = Ad(name, PLACE, self.solid(name, *shape.trim), shape.space, side, coupon=coupon)
        return [replace(ad, top=top and part, bleeds=shape.bleeds and part)]

    def schedule(self):
        schedule, entries = super().schedule(), []
        for n, entry in enumerate(schedule.entries):
            if isinstance(entry, Story):
                plain = not (entry.on_page or entry.jump_after or entry.jump_to)
                entries.append(replace(entry, coupon=plain and self.chance.random() < 0.15))
                for k in range(self.chance.choice((0, 1, 1, 3))):
                    entries += self.booking(f"booked-{n}-{k}")
        return replace(schedule, entries=tuple(entries))
