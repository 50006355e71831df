"""A build fails unless its pictures and their lettering are on the page as the sources say."""

import msgspec
import pytest

from pipeline import makeup
from pipeline.galley import Typesetter
from pipeline.support.resources import BUNDLED
from tests.support import article, picture, prose

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 80">{}</svg>'
THINGS = """
figures:
  ford: {file: p.png, caption: The ford at dawn}
counters:
  panzer: {side: german, symbol: armor, id: 7 Pz, factors: 8-6, back: 4-6, caption: A tank}
maps:
  river: {grid: {from: 0101, to: 0403}, units: {0202: [panzer]}, caption: The river}
charts:
  cost: {type: bar, caption: The cost, data: {Rifles: 7, Guns: 18}}
  run: {type: line, caption: The run, labels: [1, 2, 3], series: {Won: [2, 5, 9]}}
sheets:
  set: {counters: {panzer: 3}, caption: The set}
scenarios:
  dawn:
    title: Dawn
    style: card
    boards: [[4, 12]]
    picture: {file: p.png, caption: The scene}
    forces: [{side: german, units: [panzer]}]
"""
SHOWN = {
    "figure": "![The ford at dawn](p.png){span=1}",
    "named": "::figure[ford]",
    "boxed": "::: sidebar\nWords.\n\n![The ford at dawn](p.png)\n:::",
    "noted": "See.[^a]\n\n[^a]: Here.\n\n    ![The ford at dawn](p.png)",
    "symbol": "Roll ![a die](p.png) now.",
    "phrase": "Move :counter[panzer] now.",
    "counter": "::counter[panzer]",
    "map": "::map[river]",
    "bars": "::chart[cost]",
    "plot": "::chart[run]",
    "sheet": "::sheet[set]",
    "card": "::scenario[dawn]",
}


@pytest.fixture
def mag(magazine):
    magazine.write("p.png", picture())
    return magazine


def show(mag, what, **options):
    return mag.print(f"{prose(60)}\n\n{SHOWN[what]}\n\n{prose(60, 1)}", THINGS, **options)


def errors(printed):
    return sorted({d.code for d in printed.report.diagnostics if d.severity == "error"})


def style(mag, css):
    mag.write("../../templates/styles/90-own.css", css)


def override(mag, name, old, new):
    """A copy of a built-in template with one change, in which `{0}` stands for what it replaces."""
    text = (BUNDLED / "templates" / name).read_text()
    assert old in text
    mag.write(f"../../templates/{name}", text.replace(old, new.replace("{0}", old)))


def test_all_kinds_of_art_pass_as_they_are_printed(mag):
    printed = mag.print("\n\n".join(SHOWN.values()), THINGS + "art: {file: p.png, alt: A ford}")
    assert printed.codes == []


@pytest.mark.parametrize(
    ("what", "css", "code"),
    [
        ("figure", "img { display: none }", "lost-picture"),
        ("figure", "img { visibility: hidden }", "lost-picture"),
        ("figure", "img { opacity: 0 }", "lost-picture"),
        ("figure", "img { transform: scale(0.001) }", "lost-picture"),
        ("named", ".picture img { height: 0 }", "lost-picture"),
        ("boxed", "img { display: none }", "lost-picture"),
        ("noted", "img { display: none }", "lost-picture"),
        ("symbol", "img.inline { display: none }", "lost-picture"),
        ("phrase", "img { visibility: hidden }", "lost-picture"),
        ("counter", ".face + .face img { display: none }", "lost-picture"),
        ("map", ".map-sheet > img { visibility: hidden }", "lost-picture"),
        ("bars", ".chart tbody svg { visibility: hidden }", "lost-picture"),
        ("sheet", ".counter-sheet svg { opacity: 0 }", "lost-picture"),
        ("card", ".diagram svg { display: none !important }", "lost-picture"),
        ("card", ".scene img { display: none }", "lost-picture"),
        ("card", ".piece img { display: none }", "lost-picture"),
        ("figure", ".picture img { height: 60pt; object-fit: fill }", "stretched-picture"),
        ("figure", "img { transform: skew(5deg, 0) scale(0.8) }", "stretched-picture"),
        ("boxed", "img { opacity: 0.5; transform: scaleY(0.9) }", "stretched-picture"),
        ("map", ".map-sheet > img { transform: scaleX(0.8) }", "stretched-picture"),
        ("plot", ".plot svg { transform: scaleY(0.8) }", "stretched-picture"),
        ("figure", "img { position: relative; left: 30pt }", "misplaced-picture"),
        ("figure", "img { position: relative; left: -60pt }", "misplaced-picture"),
        ("figure", "img { margin-top: -40pt }", "misplaced-picture"),
        ("figure", "img { transform: translateX(2000pt) }", "misplaced-picture"),
        ("figure", ".picture img { width: 150% }", "misplaced-picture"),
        ("plot", ".plot { overflow: hidden } .plot svg { margin-left: 50pt }", "misplaced-picture"),
        ("figure", "figcaption { margin-top: 150pt }", "parted-caption"),
        ("map", "figcaption { margin-top: 150pt }", "parted-caption"),
    ],
)
def test_a_style_that_spoils_art_fails_the_build(mag, what, css, code):
    style(mag, css)
    printed = show(mag, what)
    assert errors(printed) == [code] and printed.edition is None


@pytest.mark.parametrize(
    ("what", "template", "old", "new", "code"),
    [
        ("figure", "components/figure.html", "{{ picture.url }}", "/issues/1-1/q.png", "lost"),
        ("figure", "components/figure.html", "</figure>", '<img src="{{ picture.url }}">{0}', "2"),
        ("boxed", "components/sidebar.html", "{{ body }}", "{0}{0}", "2"),
        ("map", "maps/figure.html", "{{ art[half] }}", "", "lost"),
        ("map", "maps/figure.html", "{{ art[half] }}", "{0}{0}", "2"),
        ("map", "maps/map.html", "for url in designs", "for url in []", "lost"),
        ("plot", "charts/plot.html", "{{ marks.draw(plot, alt, size, inner_size, legible_on) }}", "{0}{0}", "2"),  # noqa: E501
        ("sheet", "counters/sheet.html", "{% elif face %}", "{% elif face and loop.first %}", "lost"),  # noqa: E501
        ("card", "scenarios/_parts.html", "{{ diagram }}", "{0}{0}", "2"),
        ("plot", "charts/_marks.html", 'style="width: {{ width | round(2) }}pt', 'preserveAspectRatio="none" style="width: 99pt', "stretched"),  # noqa: E501
    ],
)  # fmt: skip
def test_a_template_that_spoils_art_fails_the_build(mag, what, template, old, new, code):
    mag.write("q.png", picture())
    override(mag, template, old, new)
    assert errors(show(mag, what)) == [f"{code.replace('2', 'doubled')}-picture"]


def test_a_card_of_nothing_but_words_is_not_printed_twice(mag):
    mag.write("../../templates/scenarios/card.html", "<p>{{ scenario.title }}</p>" * 2)
    printed = mag.print("::scenario[it]", "scenarios:\n  it: {title: Dawn, style: card}")
    assert errors(printed) == ["doubled-picture"]


@pytest.mark.parametrize(
    ("what", "template", "old", "new", "words"),
    [
        ("counter", "counters/parts.html", "{{ piece.text }}", "", '"8-6"'),
        ("phrase", "counters/parts.html", "<text ", '<text display="none" ', '"8-6"'),
        ("sheet", "counters/parts.html", "<text ", '<text fill-opacity="0" ', '"8-6"'),
        ("card", "counters/operational.html", "face.factors", '""', '"8-6"'),
        ("map", "counters/parts.html", "<text ", '<text dx="900" ', '"8-6"'),
        ("map", "maps/map.html", "{{ number.text }}", "", '"0101"'),
        ("map", "maps/map.html", "<g font-family", '<g opacity="0" font-family', '"0101"'),
        ("bars", "charts/_marks.html", "<text ", '<text visibility="hidden" ', '"0"'),
        ("plot", "charts/_marks.html", 'font-size="{{ size }}"', 'font-size="0"', '"2"'),
        ("card", "scenarios/boards.html", "{{ panel.id }}</text>", "</text>", '"12"'),
    ],
)
def test_lettering_that_is_not_painted_fails_the_build(mag, what, template, old, new, words):
    override(mag, template, old, new)
    printed = show(mag, what)
    assert errors(printed) == ["lost-text"]
    assert any(words in found.message for found in printed.report.diagnostics)


def test_the_error_is_at_the_source_line_and_a_cached_or_draft_build_repeats_it(mag):
    style(mag, "figure img { display: none }")
    mag.write("a.md", article("Alpha", "Words.\n\n![The ford](p.png)"))
    mag.order("a.md")
    for options in ({"cache": True}, {"cache": True}, {"draft": True}):
        found = mag.build(**options).only("lost-picture")
        assert (str(found.place), found.message) == (
            "issues/1-1/a.md:8",
            "the picture p.png did not reach a page",
        )


def test_a_draft_does_not_blame_a_missing_picture_twice(mag):
    body = "![Gone](gone.png)\n\nRoll ![a die](gone.png) or :counter[none]."
    assert "lost-picture" not in mag.print(body, "art: gone.png", draft=True).codes
    mag.settings("counters: {odd: {symbol: nonesuch, size: vast}, odder: [1]}")
    body = "Move :counter[odd] or :counter[odder].\n\n::counter[odd]"
    assert "lost-picture" not in mag.print(body, draft=True).codes


def test_a_picture_in_the_masthead_or_a_scenario_is_proved(mag):
    mag.write("../logo.png", picture())
    mag.settings("masthead: {text: '![Our badge](logo.png)'}")
    front = THINGS + "  it: {title: B, style: rulebook, introduction: 'Move :counter[panzer].'}"
    mag.write("a.md", article("Alpha", "::scenario[it]", front))
    mag.order("masthead", "a.md")
    assert errors(mag.build()) == []
    style(mag, "img { display: none !important }")
    lost = [d.place.file for d in mag.build().report.diagnostics if d.code == "lost-picture"]
    assert sorted(lost) == ["issues/1-1/a.md", "issues/magazine.yaml"]


@pytest.mark.parametrize(
    ("css", "code", "line"),
    [
        (".ad img { display: none }", "lost-picture", 4),
        (".ad img { margin-left: 50pt }", "misplaced-picture", 4),
        (".ad img { transform: scaleY(0.9) }", "stretched-picture", 4),
        (".cover img.picture { display: none }", "lost-picture", 5),
        (".opener img { display: none }", "lost-picture", 3),
        (".art-led > img { object-fit: fill }", "stretched-picture", 3),
        (".art-led > img { position: relative; top: 300pt }", "misplaced-picture", 3),
    ],
)
def test_ads_covers_and_openers_are_proved(mag, css, code, line):
    mag.write("ad.png", picture((1700, 3300)))
    mag.write("cover.png", picture((850, 1100)))
    mag.write("a.md", article("Alpha", prose(500), "art: {file: p.png, alt: A ford}"))
    mag.order("cover", "a.md", "{ad: ad.png, size: sixth}", more="covers: {art: cover.png}")
    style(mag, css)
    printed = mag.build()
    assert (errors(printed), printed.only(code).place.line) == ([code], line)


@pytest.mark.parametrize(
    "art",
    [
        "",
        '<div style="height: 90pt; background: url({{ article.art.url }}) center / cover"></div>',
        '<div style="height: 90pt; background: url({{ article.art.url }}) 0 0 / cover no-repeat">',
        '<svg viewBox="0 0 9 2"><image href="{{ article.art.url }}" width="3" height="2"/></svg>',
        '<img src="{{ article.art.url }}" style="width: 200pt; margin: -40pt -60pt 0 auto">',
    ],
)
def test_a_layout_may_show_art_as_it_likes_or_leave_it_to_the_contents(mag, art):
    opener = "{% block opener %}" + art + "<h1>{{ article.title }}</h1>{% endblock %}"
    layout = '{% extends "layouts/_base.html" %}' + opener
    mag.write("../../templates/layouts/own.html", layout)
    assert mag.print(prose(99), "layout: own\nart: {file: p.png, alt: A ford}").codes == []


def test_the_layout_that_art_leads_must_show_it(mag):
    override(mag, "layouts/art-led.html", "{{ parts.bled_art(article, depth, half) }}", "<br>" * 9)
    assert errors(mag.print(prose(99), "art: {file: p.png, alt: A ford}")) == ["lost-picture"]


def test_crops_spreads_repeats_and_a_caption_at_the_side_are_no_faults(mag):
    style(mag, ".sidebar figure { display: flex } .sidebar .picture img { width: 50% }")
    mag.write("strip.png", picture((3000, 60)))
    body = (
        "![Cropped](p.png){crop=1:3 span=1}\n\n![Across](p.png){span=spread}\n\n"
        "::map[river]{span=spread}\n\n::: sidebar\n::figure[ford]\n\n::figure[ford]\n:::\n\n"
        "A rule ![long](strip.png) and ![long](strip.png).\n\n"
        "| ![Die](p.png) | Unit |\n|---|---|\n| 1 | :counter[panzer] |\n\n"
    )
    assert errors(mag.print(body + prose(3000), THINGS)) == []


def test_a_picture_in_a_department_is_proved(mag):
    mag.write("news.yaml", "- {title: A fair, text: '![The hall](p.png)'}")
    front = "layout: news\ndata: news.yaml"
    assert len(mag.print("", front).pictures) == 1
    style(mag, "figure img { display: none }")
    assert errors(mag.print("", front)) == ["lost-picture"]


def tampered(monkeypatch, change):
    """Have `change` alter each plan, as a fault in make-up might."""
    furnish = makeup.add_furniture

    def add_furniture(flatplan, *rest):
        change(flatplan.pages[0].frames)
        furnish(flatplan, *rest)

    monkeypatch.setattr(makeup, "add_furniture", add_furniture)


def test_a_plan_that_drops_a_picture_fails(mag, monkeypatch):
    def drop(frames):
        frames[:] = [frame for frame in frames if frame.role != "float"]

    tampered(monkeypatch, drop)
    assert "lost-picture" in mag.print("Words.\n\n![](p.png){alt=Ford at=top}").codes


def test_a_plan_that_parts_a_caption_in_the_text_fails(mag, monkeypatch):
    def part(frames):
        index, frame = next((n, f) for n, f in enumerate(frames) if f.role == "text")
        *before, last = frame.pastes
        moved = frame._replace(box=frame.box._replace(x=400), pastes=(last._replace(y=0),))
        frames[index : index + 1] = [frame._replace(pastes=tuple(before)), moved]

    mag.write("p.png", picture((900, 90)))
    front = "scenarios:\n  it: {title: A, style: rulebook, picture: {file: p.png, caption: Ford}}"
    tampered(monkeypatch, part)
    assert "parted-caption" in mag.print("::scenario[it]", front + "\nlayout: filler").codes


def test_a_galley_that_has_lost_its_art_fails(mag, monkeypatch):
    set_type = Typesetter.set

    def stripped(galley):
        (block,) = galley.blocks
        slugs = tuple(msgspec.structs.replace(slug, art=()) for slug in block.settings[0].slugs)
        setting = msgspec.structs.replace(block.settings[0], slugs=slugs)
        return msgspec.structs.replace(
            galley, blocks=(msgspec.structs.replace(block, settings=(setting,)),)
        )

    def tamper(*arguments, **options):
        galleys = set_type(*arguments, **options)
        return {name: stripped(g) if "float" in name else g for name, g in galleys.items()}

    monkeypatch.setattr(Typesetter, "set", tamper)
    assert errors(show(mag, "figure")) == ["lost-picture"]


def three_in_a_box(mag, sizes, options="span=full-width", words=0):
    for n, size in enumerate(sizes):
        mag.write(f"{n}.png", picture(size))
    figures = "\n\n".join(f"![Caption{n} of it]({n}.png)" for n in range(len(sizes)))
    return mag.print(f"{prose(80)}\n\n::: sidebar {{{options}}}\n{prose(words)}\n\n{figures}\n:::")


@pytest.mark.parametrize(
    ("sizes", "options", "words"),
    [
        ([(900, 600), (600, 900), (900, 600)], "span=full-width", 0),
        ([(900, 600)] * 3, "span=full-width", 40),
        ([(900, 600)] * 4, "span=2", 25),
        ([(600, 900)] * 7, "span=1", 90),  # it runs over several pages
        ([(300, 1500)] * 4, "span=full-width title=Tall", 0),
    ],
)
def test_each_caption_in_a_box_is_under_its_picture(mag, sizes, options, words):
    printed = three_in_a_box(mag, sizes, options, words)
    assert errors(printed) == [] and len(printed.pictures) == len(sizes)
    for n, area in enumerate(printed.pictures):
        page, word = printed.find(f"Caption{n}")
        assert page == area.page and 0 < word.baseline - area.top - area.height < 20
        assert word.left < area.left + area.width and area.left - word.left < 220


@pytest.mark.parametrize(
    "around",
    [
        "::: sidebar {{title=Tall}}\nWords.\n\n{0}\n\n{0}\n:::",
        "A.[^a]\n\n[^a]: B.\n\n    {0}\n\n    {0}",
    ],
)
@pytest.mark.parametrize(("size", "words"), [((600, 1100), 3), ((300, 1500), 110)])
def test_a_tall_picture_in_a_box_or_a_note_leaves_room_for_its_caption(mag, around, size, words):
    mag.write("tall.png", picture(size))
    figure = f"![{'Onward ' * words}Finis](tall.png)"
    printed = mag.print(f"{prose(100)}\n\n{around.format(figure)}\n\n{prose(900)}")
    ends = [(n, w) for n, page in enumerate(printed.words, 1) for w in page if w.text == "Finis"]
    for area, (page, word) in zip(printed.pictures, ends, strict=True):
        assert page == area.page and word.baseline > area.top + area.height
        assert abs(word.left - area.left - area.width / 2) < 90


def test_a_caption_in_the_next_column_of_a_box_fails(mag):
    style(mag, ".sidebar figure.picture { break-inside: auto }")
    assert errors(three_in_a_box(mag, [(900, 600), (600, 900), (900, 600)])) == ["parted-caption"]


XHTML = '<foreignObject width="99" height="30"><p xmlns="http://www.w3.org/1999/xhtml">{}</p>'
DEPOT = XHTML.format("Quorble depot") + "</foreignObject>"
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
BOX = '<rect width="90" height="40" {}/>'


@pytest.mark.parametrize(
    ("inside", "said"),
    [
        (DEPOT, '"Quorble depot"'),
        (f"<switch>{DEPOT}</switch>", '"Quorble depot"'),
        (f'<switch>{DEPOT}<text y="20">Quor...</text></switch>', '"Quorble depot"'),
        ("<flowRoot><flowPara>Depot</flowPara></flowRoot>", 'flowed text "Depot"'),
        ('<path id="p" d="M0 9H99"/><text><textPath href="#p">Elbe</textPath></text>', "curve"),
        (BLUR + BOX.format('filter="url(#f)"'), "feGaussianBlur"),
        ("<style>rect { mix-blend-mode: multiply }</style>" + BOX.format(""), "blend"),
        ('<meshgradient id="m"/>' + BOX.format('fill="url(#m)"'), "meshgradient"),
        ('<text y="20" text-decoration="underline">4</text>', "underline"),
        (f'<defs><g id="g">{DEPOT}</g></defs><use href="#g"/>', '"Quorble depot"'),
        (f'<switch>{DEPOT}<text y="20">Quorble depot</text></switch>', None),
        (f'<g display="none">{DEPOT}</g><defs>{DEPOT}</defs>{BLUR}', None),
        ("<title>A</title><desc>B</desc><metadata><x xmlns='urn:x'>C</x></metadata>", None),
        (f"<switch><foreignObject/><g>{BOX.format('')}</g></switch>", None),
        ('<text y="20" style="writing-mode:lr-tb;text-decoration:none;filter:none">4</text>', None),
    ],
)
def test_what_a_supplied_svg_loses_is_a_warning(mag, inside, said):
    mag.write("p.svg", SVG.format(inside))
    printed = mag.print("It crossed.\n\n![A depot](p.svg)")
    assert printed.codes == ["svg-unpainted"] * bool(said) and printed.edition
    for found in printed.report.diagnostics:
        assert said in found.message and "p.svg" in found.message and found.place.line == 8
