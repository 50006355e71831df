"""What a build makes of Markdown that was written for another tool."""

import pytest

from tests.support import picture

FOREIGN = [
    '<p class="lead">Go.</p>',
    "{{< youtube a1 >}}",
    '{% include "a" %}',
    "{{ site.url }}",
    "> [!note] Beware",
    "- [x] Oil it",
    "See [[Marsh Lore]].",
    "Go ==now==.",
    "Go.^[A note.]",
    "Vrell\n: A beast.",
    "+-----+-----+",
    "A     B\n---   ---\n1     2",
    "\\pagebreak",
    "Go.\n{: .lead}",
    "Go. %%Cut this.%%",
]


def read(magazine, text):
    magazine.folder.mkdir(parents=True, exist_ok=True)
    (magazine.folder / "p.png").write_bytes(picture())
    (path := magazine.folder / "a.md").write_text(text)
    return magazine.build(path)


@pytest.mark.parametrize("typed", FOREIGN)
def test_each_kind_gets_one_warning_that_names_import(magazine, typed):
    found = read(magazine, f"# A\n\n{typed}\n\n{typed}").only("foreign-markup")
    assert (found.severity, found.place.line in (3, 4)) == ("warning", True)
    assert "hexpress import" in found.hint


def test_a_wargamers_text_and_code_get_none(magazine):
    text = "Put <unit name> on <table> by [8.3] or [[8.4]], {SAN: 3}, for $4 or $5, 5%% and 6%%."
    code = "\n\n".join(FOREIGN)
    printed = read(magazine, f"# A\n\n{text}\n\n`[[Lore]]` \\[\\[Lore]]\n\n```\n{code}\n```")
    assert not printed.report.diagnostics
    assert "{SAN: 3}" in printed.texts[0] and "Cut this" in printed.texts[0]


def test_a_private_remark_never_prints_and_moves_no_line(magazine):
    printed = read(magazine, "# A\n\nGo %%secret\nsecret%% on.\n\n%%\nsecret\n\nsecret\n%%\n\n[^a]")
    assert "secret" not in printed.texts[0] and "Go on." in printed.texts[0]
    assert printed.only("unknown-note").place.line == 12


def test_plain_html_is_read(magazine):
    printed = read(magazine, '# A\n\n<img src="p.png" alt="B">\n\n<em>Go</em> <strong>on</strong>.')
    assert not printed.report.diagnostics
    assert len(printed.pictures) == 1 and "Go on." in printed.texts[0]


@pytest.mark.parametrize("extra", [" =300x200", "?raw=true"])
def test_what_follows_a_pictures_name_is_passed_over(magazine, extra):
    printed = read(magazine, f"# A\n\n![B](p.png{extra})")
    assert printed.only("foreign-markup").severity == "warning"
    assert len(printed.pictures) == 1


def test_an_embedded_picture_is_an_error(magazine):
    printed = read(magazine, "# A\n\n![][i]\n\n[i]: <data:image/png;base64,AAAA>")
    assert printed.only("foreign-markup").severity == "error"


def test_blog_keys_get_one_warning_and_a_misspelling_an_error(magazine):
    keys = "date: 2024-03-01\ntags: [a]\ndraft: true\nsubtitle: B\n"
    printed = read(magazine, f"---\n{keys}---\n# The Vrell\n\nGo.")
    hint = printed.only("foreign-key").hint
    assert '"subtitle" write "deck"' in hint and '"draft" write "status"' in hint
    assert printed.texts[0].casefold().count("the vrell") in (1, 2)  # with the running head
    assert read(magazine, f"---\n{keys}title: A\ndekc: B\n---\nGo.").only("unknown-key")
