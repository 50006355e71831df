"""Markdown, as other tools write it, and as the house does."""

from base64 import b64encode

import pytest

from pipeline.tools.importer import RefusalError, import_file
from tests.support import GALLERY, hexpress, picture
from tests.tools.importer.documents import take

FRONT = "---\ntitle: The Vrell\ndate: 2024-03-01\n---\n\n"
PNG = picture()


@pytest.fixture
def post(tmp_path):
    (tmp_path / "p.png").write_bytes(PNG)
    return lambda text, front=FRONT: take(tmp_path, front + text, "post.md")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("It is **very** `o_l*d`, ~~new~~.", "It is **very** `o_l*d`, <del>new</del>."),
        ('<p class="a">An <em>old</em> <cite>vrell</cite>.</p>', "An *old vrell*."),
        ("<div>\n**Bold** move.\n\n    <p>Within.</p>\n</div>", "**Bold** move.\n\nWithin."),
        ("<ruby>a<rt>b</rt></ruby> <unit name>", r"ab \<unit name>"),
        ("[8.3] {SAN: 3} costs $4 or $5-$6.", r"\[8.3\] \{SAN: 3} costs $4 or $5-$6."),
        ("Set $HOME/$USER, at 10:30:45.", "Set $HOME/$USER, at 10:30:45."),
        (
            "See [[Lore|the lore]], [[a/Fen#Map]] ==now==. ^a1b2c3",
            "See the lore, Fen, Map **now**.",
        ),
        ("Go.^[A *note*.] On.[^x]\n\n[^x]: B.", "Go.[^1] On.[^2]\n\n[^1]: A *note*.\n\n[^2]: B."),
        ("> [!note] Beware\n> It bites.", "::: sidebar[Beware]\n\nIt bites.\n\n:::"),
        ("> [!WARNING]\n> It bites.", "::: sidebar[Warning]\n\nIt bites.\n\n:::"),
        ("<details><summary>Key</summary>\n\nB4.\n</details>", "::: sidebar[Key]\n\nB4.\n\n:::"),
        ("::: {.callout-tip}\nB4.\n:::", "::: sidebar[Tip]\n\nB4.\n\n:::"),
        ("::: columns\nB4.\n:::", "B4."),
        ('!!! note "Key"\n    B4.', "::: sidebar[Key]\n\nB4.\n\n:::"),
        ("{{< notice tip >}}\nB4.\n{{< /notice >}}", "::: sidebar[Tip]\n\nB4.\n\n:::"),
        ("- [x] Oil it\n- [ ] Feed it", "+ ☒ Oil it\n+ ☐ Feed it"),
        ("Vrell\n: A small beast.", "<b>Vrell</b><br>A small beast."),
        ("1. Go\n\n   ```\n   a\n     b\n   ```", "1. Go\n\n   ```\n   a\n     b\n   ```"),
        ("> - One\n> - Two", "> * One\n> * Two"),
        ("Go:\n\n    %% a %% {{< b >}}", "Go:\n\n```\n%% a %% {{< b >}}\n```"),
        ("{% highlight c %}\n*a*\n{% endhighlight %}", "```\n*a*\n```"),
        ("{% raw %}`{{ a }}`{% endraw %} in {{ page.title }}.", "`{{ a }}` in The Vrell."),
        ('[Go]({{< ref "a.md" >}}) [on](my note.md).\n{: .lead}', "Go on."),
        ("* TOC\n{:toc}\n\n## Go {#go}\n\n\\pagebreak\n\nOn.", "## Go\n\nOn."),
        ("H~2~O, 2^10^, [Ann]{.smallcaps}", "H<sub>2</sub>O, 2<sup>10</sup>, :smallcaps[Ann]"),
        (r"Odds:$\frac{1}{6}$ or \(n\)th.", r"Odds:<!-- -->:math[\frac{1}{6}] or :math[n]th."),
        ("In $[0, 1)$, for $4.", r"In :math[[0, 1)], for $4."),
        ("So\n$$ Q = \\{a\\} $$", "So\n\n$$\nQ = \\{a\\}\n$$"),
        ("```math\nx^2\n```", "$$\nx^2\n$$"),
        (r"Not $\vrell{x}$.", r"Not `\vrell{x}`."),
        ("As shown [see @doe, p. 3] :tada:", "As shown (see doe, p. 3)"),
    ],
)
def test_dialects(post, typed, written):
    assert post(typed).body == written


@pytest.mark.parametrize(
    "remark",
    [
        "%%Secret.%%",
        "\n\n%%\nSecret.\n\n```\nSecret\n```\n%%\n\n",
        "<!-- Secret.\n\nSecret. -->",
        "{% comment %}Secret.{% endcomment %}",
        "{# Secret. #}",
    ],
)
def test_a_private_remark_is_only_in_the_report(post, remark):
    taken = post(f"It crossed. {remark} It rested.\n\n%% Secret, to the end.\n\nSecret.")
    assert taken.body.split() == ["It", "crossed.", "It", "rested."]
    assert taken.remarks("comment").count('"Secret') == 2


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("![[p.png|120]]", "![](post-1.png){width=32mm}"),
        ("![A](p.png =100x60)", "![A](post-1.png){width=26mm}"),
        ("![A](p.png?raw=true)", "![A](post-1.png)"),
        ("![A](p.png){width=50% .shadow}", "![A](post-1.png){width=50%}"),
        ("![A *b*](/p.png)", "![A *b*](post-1.png)"),
        ("![A](C:\\Users\\ann\\p.png)", "![A](post-1.png)"),
        ("![A](p.png)\n*At dawn*", '![At dawn](post-1.png){alt="A"}'),
        ('<img src="p.png" alt="A" style="zoom:10%">', '![](post-1.png){alt="A" width=24mm}'),
        ('{{< figure src="p.png" caption="At *dawn*" >}}', "![At *dawn*](post-1.png)"),
        ("![A|left|200](p.png)\n\nGo.", "![A](post-1.png){width=30% wrap=left}\n\nGo."),
        ('<img src="p.png" align="right">Go.', "![](post-1.png){wrap=right}\n\nGo."),
        ('{% image "./p.png", "A" %}', "![A](post-1.png)"),
        ("![A]({{ '/p.png' | relative_url }})", "![A](post-1.png)"),
        (f"![][i]\n\n[i]: <data:image/png;base64,{b64encode(PNG).decode()}>", "![](post-1.png)"),
    ],
    ids=lambda text: text[:30],
)
def test_pictures(post, typed, written):
    taken = post(typed)
    assert (taken.body, taken.imported.pictures) == (written, {"post-1.png": PNG})


def test_a_shortcode_in_a_file_that_might_be_the_houses(post):
    assert (
        post('{{< figure src="p.png" alt="A" >}}', "---\ntitle: B\n---\n").body
        == "![A](post-1.png)"
    )


def test_pictures_come_from_the_site_and_nowhere_else(tmp_path):
    site = tmp_path / "site"
    for name in ("secret.png", "site/static/img/a.png", "site/posts/x", "site/hugo.toml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(PNG)
    (site / "posts" / "link.png").symlink_to(tmp_path / "secret.png")
    names = (
        "../../secret.png",
        tmp_path / "secret.png",
        "link.png",
        "https://example.invalid/a.png",
    )
    text = "\n\n".join(f"![A]({name})" for name in ("/img/a.png", *names))
    taken = take(site / "posts", FRONT + text, "post.md")
    assert taken.body == "![A](post-1.png)"
    assert taken.remarks("left out").count('the picture "') == 4


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        (
            "Ground   Move\n------   ----\nMarsh      +1\nHigh ridge  -",
            "Ground,Move;Marsh,+1;High ridge,-",
        ),
        (
            "-----------\nA    B\n---- ------\na    b\n     c\n\nd    e\n-----------",
            "A,B;a,b c;d,e",
        ),
        (
            "+---+---+\n| A | B |\n+===+===+\n| a b   |\n+---+---+\n"
            "| c | d |\n+---+ e |\n| f |   |\n+---+---+",
            "A,B;a b,<<;c,d e;f,^^",
        ),
    ],
)
@pytest.mark.parametrize(
    "form", ["{}\n\n: Costs", "So:\n\n: Costs\n\n{}", "![A](p.png)\n\nTable: Costs\n\n{}"]
)
def test_pandoc_tables(post, typed, rows, form):
    lines = post(form.format(typed)).body.split("\n")
    cells = (line.strip("|").split("|") for line in lines if line.startswith("| "))
    assert ";".join(",".join(map(str.strip, row)) for row in cells) == rows
    assert "Table: Costs" in lines


@pytest.mark.parametrize(
    "front",
    [
        "---\nlayout: post\ntitle: 'A: B'\nsubtitle: C\nauthor: [{name: D}]\ndraft: false\n---\n",
        '+++\ntitle = "A: B"\ndescription = "C"\nauthors = ["D"]\n[extra]\na = 1\n+++\n',
        '{\n"title": "A: B", "summary": "C", "author": "D"\n}\n',
        '---js\nconst title = "A: B",\ndescription: "C",\nauthor: "D"\n---\n',
        "---\ntitle: A: B\nsubtitle: C\nstatus: growing\nauthor: D\n---\n# A: B\n",
    ],
)
def test_front_matter(post, front):
    taken = post("\nIt crossed.", front)
    assert (taken.front, taken.body) == ("title: 'A: B'\ndeck: C\nauthor: D", "It crossed.")


def test_other_openings(post, tmp_path):
    assert post("It crossed.", "% A\n% B; C\n\n").front == "title: A\nauthors:\n  - B\n  - C"
    assert post("It crossed.", "# **A**\n\n").front == "title: A"
    assert post("It crossed.", "## A\n\n").front == "title: post"
    (path := tmp_path / "d.md").write_text("---\ntitle: A\ndraft: true\ntags: [b]\n---\nGo.")
    imported = import_file(path)
    assert "status: draft" in imported.article
    assert any(r.kind == "left out" and r.text.endswith(": tags") for r in imported.remarks)


@pytest.mark.parametrize("path", sorted(GALLERY.glob("*.md")), ids=lambda path: path.stem)
def test_the_houses_own_markdown_is_kept(path, tmp_path):
    def lines(text):
        return [line.strip() for line in text.split("\n") if line.strip()]

    imported = import_file(path, folder=tmp_path)
    assert sorted(lines(imported.article)) == sorted(lines(path.read_text()))
    assert imported.missing == []


def test_a_mixed_file_keeps_its_directives_and_its_files(post, tmp_path):
    (tmp_path / "d.csv").write_text("A,B\n1,2\n")
    own = "title: A  # for now\ntables:\n  t: {data: d.csv, caption: Odds}\n"
    text = "::table[t]\n\n::: example\n<span>See</span> :ref[t].[^a]\n:::\n\n![B](p.png){span=2}"
    taken = post(f"{text}\n\n[^a]: Or [[not]].", f"---\n{own}tags: [x]\n---\n\n")
    assert taken.front == own.strip()
    assert taken.body.split("\n\n") == [
        *("::table[t]", "::: example", "See :ref[t].[^a]", ":::", "![B](p.png){span=2}"),
        "[^a]: Or not.",
    ]
    assert set(taken.imported.pictures) == {"d.csv", "p.png"}


def test_the_original_is_never_written_over(tmp_path):
    (tmp_path / "p.png").write_bytes(PNG)
    (path := tmp_path / "post.md").write_text(text := "# A\n\n![[p.png]]\n\nIt is **old**.")
    assert hexpress("import", "post.md", cwd=tmp_path).returncode == 0
    assert path.read_text() == text
    assert "It is **old**." in (tmp_path / "post-imported.md").read_text()


def test_deep_nesting_is_refused(tmp_path):
    (path := tmp_path / "a.md").write_text("> " * 400 + "Lost?")
    with pytest.raises(RefusalError, match="nesting"):
        import_file(path)
