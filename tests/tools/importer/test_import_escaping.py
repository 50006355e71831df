"""Whatever is typed, wherever, and in whatever style, prints as it was typed."""

import random
import re

import pytest

from pipeline.source import plain_text
from pipeline.tools.importer.proof import missing, words_of
from tests.support import picture
from tests.tools.importer.documents import (
    call,
    definition,
    docx,
    item,
    level,
    note,
    para,
    photo,
    run,
    table,
    take,
)

AWKWARD = r"""* ** *** _ __ ` ``` ~ ~~ ~~~ # ## > >6 - + -1 1. 2) 1776. 1.5 300 [ ] ( ) [8.3]:
[8.3](a) [^1] [^1]: ![a](b.png) ! : :: ::: :ref :ref[x] ::table[x] ::: sidebar { } {#x} {span=2}
{{x}} | || < <b> </i> <br> <!-- <http://a.b> << ^^ & &amp; &#35; amp; \ \\ \* = == Table: sum null
yes no 3:1 % @ , word Word a_b 2*3*4 75* $9 é ? . ; http://a.b/c_d " ' """
STYLES = {
    "<w:b/>": "strong",
    "<w:i/>": "em",
    "<w:strike/>": "strike",
    '<w:u w:val="1"/>': "underline",
}


def awkward(chance):
    pieces = (
        chance.choice(AWKWARD.split()) + chance.choice(["", " "])
        for _ in range(chance.randint(1, 5))
    )
    # Dashes and dots in a row are typography, and three marks alone are a rule.
    text = re.sub(r"([-.])\1+", r"\1", "".join(pieces)).strip()
    return text if re.search(r"[^-*_=~# ]", text) else f"{text} z"


def straight(text):
    return re.sub("[“”″]", '"', re.sub("[‘’′]", "'", text))


def styled(nodes, marks=frozenset()):
    """Each character that prints, with its styles."""
    for node in nodes:
        yield from (
            (sign, marks) for sign in straight(node.text) if node.kind == "text" and sign != " "
        )
        yield from styled(node.children, marks | {node.kind})


@pytest.mark.parametrize("seed", range(8))
def test_awkward_text_in_every_place(tmp_path, seed):
    chance, blocks, expected = random.Random(seed), [], []

    def text():
        expected.append(awkward(chance))
        return expected[-1]

    blocks += [para(run(text()), style="Title"), para(run(text()), style="Subtitle")]
    for _ in range(12):
        blocks += [para(run(text()), style="Heading1"), para(run(text()), call(1))]
        blocks += [item(run(text()), 1), item(run(text()), 2), para(run(text()), style="Quote")]
        blocks += [para(photo(description=awkward(chance))), para(run(text()), style="Caption")]
        blocks.append(table(*([run(text()), run(text())] for _ in range(3))))
    content = docx(
        *blocks,
        footnotes=note(1, para(run(text()))),
        numbering=definition(1, level(0, "bullet", "")) + definition(2, level(0, "decimal", "%1.")),
        media={"photo": picture((90, 60))},
    )
    article = take(tmp_path, content).article
    printed = [article.title.plain, article.deck.plain]
    for node in (inner for top in (*article.body, *article.notes["1"]) for inner in top.walk()):
        if node.kind in ("paragraph", "heading", "figure", "cell"):
            printed.append(plain_text(node.children))
    assert list(map(straight, printed)) == expected


@pytest.mark.parametrize("seed", range(4))
def test_every_character_keeps_its_style(tmp_path, seed):
    chance, blocks, expected = random.Random(seed), [], []
    for _ in range(80):
        runs = [("Z", [])] * chance.randint(0, 1) + [
            (
                f"{awkward(chance).strip('-.')}{chance.choice(['', ' '])}",
                chance.sample(sorted(STYLES), n),
            )
            for n in chance.choices([0, 0, 1, 1, 2], k=4)
        ]
        blocks += [para(*(run(text, "".join(on)) for text, on in runs), run(" end")), para("Next.")]
        marked = [(text, frozenset(map(STYLES.get, on))) for text, on in [*runs, ("end", [])]]
        expected.append([(sign, on) for text, on in marked for sign in text if sign != " "])
    body = take(tmp_path, docx(para("Trial", style="Title"), *blocks)).article.body
    assert [list(styled(node.children)) for node in body[::2]] == expected


def test_the_proof_names_what_is_lost():
    original = words_of("the guns and the horse left the field at dawn")
    printed = words_of("the guns left the field at dawn")
    assert missing(original, printed, []) == ["and the horse"]
    assert missing(original, printed, ["the horse"]) == ["and"]
    assert missing(["rein", "forced", "it"], ["reinforced"], []) == ["it"]
    assert missing(["1Note"], ["Note"], ["1"]) == []
    assert missing(["nowhere"], ["now", "here"], []) == ["nowhere"]
