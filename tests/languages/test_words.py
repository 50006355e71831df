"""A language's words and typography, and a magazine's own words, as they print."""

import json

import pytest

from pipeline.catalogue.names import filing_letter, filing_order
from pipeline.source.dates import parse_date
from pipeline.source.markdown.typography import curl_quotes, set_spaces
from pipeline.source.phrasebook import Phrasebook
from pipeline.support.diagnostics import Report
from tests.support import CHECKOUT, article, prose, run

TABLE = "Table: Werte\n\n| Art | Wert |\n|---|---|\n| A | 1 |\n"
SIGNED = "authors: [Marn Quill, Ola Tesk]"


def words(language):
    (phrasebook := Phrasebook(language)).read(CHECKOUT, "default", Report())
    return phrasebook.of()


def own_words(magazine, text, name="words.yaml"):
    magazine.write(f"../../templates/{name}", text)


def test_an_article_has_the_words_and_quotes_of_its_own_language(magazine):
    body = f'Er sagte "Vrell".\n\n{TABLE}'
    magazine.write("a.md", article("Eins", body, f"language: de\n{SIGNED}"))
    magazine.write("b.md", article("Two", body, SIGNED))
    magazine.order("contents", "a.md", "b.md")
    text = magazine.build().text.casefold()
    german = ("„vrell“", "von marn quill und ola tesk", "tabelle 1")
    for phrase in (*german, "“vrell”", "by marn quill and ola tesk", "table 1", "contents"):
        assert phrase in " ".join(text.split())


def test_quotes_follow_the_language_in_settings_options_and_data(magazine):
    magazine.settings('language: pl\ntagline: Pismo "Alfa"')
    magazine.write("t.csv", 'Nazwa\n"Wieś ""Beta"""\n')
    body = "::: sidebar {title='Ramka \"Gamma\"'}\nTekst\n:::\n\n::table[t]"
    magazine.write("a.md", article('Bitwa "Delta"', body, "tables: {t: {data: t.csv}}"))
    magazine.order("cover", "a.md", more='title: Numer "Omega"')
    text = magazine.build().text.casefold()
    for name in ("alfa", "beta", "gamma", "delta", "omega"):
        assert f"„{name}”" in text


@pytest.mark.parametrize(
    ("language", "typed", "printed"),
    [
        ("de", "\"Er sagt 'ja', geht's?\"", "„Er sagt ‚ja‘, geht’s?“"),
        ("de", "Klaus' 5\" Rohr, 'ne Runde, '44", "Klaus’ 5″ Rohr, ’ne Runde, ’44"),
        ("de", '„so“ und 5" mehr', "„so“ und 5″ mehr"),
        ("de-CH", '"so"', "«so»"),
        ("it", "E l'\"altro\", un po' di", "E l’«altro», un po’ di"),
        ("es", 'Y ¡"sí"! ¿"no"?', "Y ¡«sí»! ¿«no»?"),
        ("en", 'l\'"altro" ¡"sí"!', "l’“altro” ¡“sí”!"),
        ("en", "\"He said 'no'\"", "“He said ‘no’”"),
        ("fr", '"Oui", " non " et «si»', "«_Oui_», «_non_» et «_si_»"),
        ("fr", "Quoi? Ça ! Bon; voici: fin ?!", "Quoi_? Ça_! Bon_; voici~: fin_?!"),
        ("fr", "À 3:1 (?) sur http://a.fr/?b", "À 3:1 (?) sur http://a.fr/?b"),
        ("fr-CA", "Quoi? voici: fin", "Quoi? voici~: fin"),
        ("pl", 'A w lesie i "z nami" na polu', "A~w~lesie i~„z~nami” na polu"),
        ("nl", '"Ja"? a b', "“Ja”? a b"),
    ],
)
def test_quotes_and_spaces(language, typed, printed):
    say = words(language)
    found = set_spaces(curl_quotes(typed, say), say)
    assert found == printed.replace("_", "\u202f").replace("~", "\xa0")
    assert set_spaces(found, say) == found


@pytest.mark.parametrize(
    ("language", "sentence", "never_last", "never_first"),
    [
        ("pl", "Wojsko w lesie i z armatami o świcie a u brodu stało. ", "wizoau", ""),
        ("fr", 'Il dit : "halte" ! Pourquoi ? Nul ne sait ; voilà tout. ', "«", ":!?;»"),
    ],
)
def test_no_line_breaks_where_the_language_forbids(
    magazine, language, sentence, never_last, never_first
):
    printed = magazine.print(sentence * 60, f"language: {language}")
    assert printed.codes == []
    lines = [line for column in printed.columns(1) for line in column]
    assert len(lines) > 40
    assert not [line for line in lines if line[-1].text in set(never_last)]
    assert not [line for line in lines if line[0].text in set(never_first)]


@pytest.mark.parametrize(
    ("language", "typed", "printed"),
    [
        ("de", "März 2027", "März 2027"),
        ("de", "15. Okt. 2027", "15. Oktober 2027"),
        ("de", "2027-05", "Mai 2027"),
        ("de", "Frühjahr 2027", "Frühjahr 2027"),
        ("fr", "1er février 2027", "1er février 2027"),
        ("fr", "juillet-août 2027", "juillet-août 2027"),
        ("es", "3 de enero de 2027", "3 de enero de 2027"),
        ("it", "2027-06-02", "2 giugno 2027"),
        ("pl", "2027-09", "wrzesień 2027"),
        ("pl", "1 września 2027 r.", "1 września 2027"),
        ("en-US", "2027-09-01", "1 September 2027"),
    ],
)
def test_dates(language, typed, printed):
    assert words(language).date(parse_date(typed)) == printed


def test_a_calendar_reads_and_prints_its_days_in_the_language(magazine):
    data = "data:\n  - {name: Treffen, dates: 15. bis 18. März 2031, site: Halle, contact: Bo}"
    text = magazine.print("", f"language: de\nlayout: calendar\n{data}").text
    assert "15.-18. März" in text


def test_a_german_day_in_a_timeline_is_not_a_list(magazine):
    printed = magazine.print(
        "::: timeline\n- 6. Juni: Landung\n- 7. Juni 1944: Marsch\n:::", "language: de"
    )
    assert printed.codes == []
    assert all(event in printed.text for event in ("6. Juni Landung", "7. Juni 1944 Marsch"))


def test_a_built_in_type_is_translated_and_found_by_either_name(magazine):
    magazine.settings("language: de")
    magazine.write("a.md", article("Eins", "Text.", "types: [History]"))
    magazine.write("b.md", article("Zwei", "Text.", "types: [V]"))
    magazine.order("a.md", "b.md")
    assert run("publish", magazine.folder).exit_code == 0
    for name in ("History", "Geschichte"):
        listed = run("index", magazine.root, "--type", name, "--format", "csv").stdout
        assert "Eins" in listed and "Zwei" not in listed


def test_a_story_that_opens_with_a_german_quote_has_its_drop_cap(magazine):
    printed = magazine.print(f'"Vrell" {prose(300)}', "language: de\ndrop_cap: yes")
    assert printed.find("„V")[1].size > 20


def test_plurals_and_thousands():
    counted = [words("pl")("count-games", count=n) for n in (1, 2, 5, 22, 12000)]
    assert counted == ["1 gra", "2 gry", "5 gier", "22 gry", "12\xa0000 gier"]
    assert words("de")("count-games", count=1200) == "1.200 Spiele"
    assert words("ru")("count-games", count=21) == "21 games"  # by the rule of the words' language


@pytest.mark.parametrize(
    ("language", "titles", "letters"),
    [
        ("en", ["1914", "Die Hard", "Łódź", "Lublin", "The Mill"], "#DLLM"),
        ("de", ["Das Ahrtal", "Ärger", "Dieppe", "Die Oder"], "AADO"),
        ("fr", ["L'Aigle", "Le Bois", "Écluse", "Lens"], "ABEL"),
        ("es", ["Nube", "Ñandú", "El Oso"], "NÑO"),
        ("pl", ["Lwów", "Łaba", "Most", "Zysk", "Źródło", "Żagań"], "LŁMZŹŻ"),
    ],
)
def test_an_index_files_by_the_languages_alphabet(language, titles, letters):
    say = words(language)
    assert sorted(set(titles), key=lambda title: filing_order(title, say)) == titles
    assert "".join(filing_letter(title, say) for title in titles) == letters


def test_totals_are_translated_and_still_answer_to_their_english_name(magazine):
    table = """tables:
  t:
    columns: [Art, Mai, Juni]
    rows: [["## Eins"], [A, 1, 2], [B, 3, 4], ["## Zwei"], [C, 10, 20]]
    row_totals: yes
    subtotals: yes
    totals: {Total: sum}"""
    text = magazine.print("::table[t]", f"language: de\n{table}").text
    assert "Zwischensumme 4 6 10" in text and "Zwischensumme 10 20 30" in text
    assert "Summe 40" in text and "otal" not in text


def test_sides_and_terrain_may_be_named_in_either_language(magazine):
    front = """language: de
counters: {a: {side: Briten, symbol: infantry}}
maps:
  m: {grid: {from: 0101, to: 0404}, terrain: {swamp: 0101, Wald: 0202}, zones: [{hexes: 0303, side: german}], units: {0102: a}}"""  # noqa: E501
    printed = magazine.print("::map[m]", front)
    assert printed.codes == []
    assert all(word in printed.text for word in ("Offen", "Sumpf", "Wald", "Zone Deutsche"))
    english = magazine.print("::map[m]", front.replace("Wald", "woods"))
    assert english.image(1) == printed.image(1)


def test_an_article_built_alone_has_furniture_in_its_language(magazine):
    magazine.settings("theme: seventies")
    assert "SEITE 1" in magazine.print("Text.", "language: de").text.upper()


def test_another_language_has_english_words_and_no_warning(magazine):
    printed = magazine.print(TABLE, f"language: nl\n{SIGNED}")
    assert printed.codes == [] and "By Marn Quill and Ola Tesk" in printed.text


def test_a_magazine_changes_some_words_and_they_stay_text(magazine):
    own_words(magazine, "by: <b>Told</b> & *sold* by {authors}")
    own_words(magazine, "table: Tafel {number}\nquotes: » « › ‹", "words/de.yaml")
    text = magazine.print(TABLE, SIGNED).text
    assert "<b>Told</b> & *sold* by Marn Quill and Ola Tesk" in text and "TABLE" in text.upper()
    german = magazine.print(f'Er sagte "ja".\n\n{TABLE}', f"language: de\n{SIGNED}").text
    assert "Von Marn" in german and "TAFEL" in german.upper() and "»ja«" in german


def test_a_jump_line_can_be_reworded(magazine):
    own_words(magazine, "continued-on: Turn to page {page}")
    magazine.write("a.md", article("Long", prose(1150)))
    magazine.write("b.md", article("Next", prose(400, 1)))
    magazine.order("{file: a.md, jump_after: 1}", "b.md")
    text = magazine.build().text
    assert "Turn to page " in text and "Continued from page" in text


def test_a_change_of_words_reaches_a_cached_build(magazine):
    magazine.write("a.md", article("Eins", TABLE, SIGNED))
    magazine.order("a.md")
    for word in ("From", "After"):
        own_words(magazine, f"by: {word} {{authors}}")
        assert f"{word} Marn" in magazine.build(cache=True).text


@pytest.mark.parametrize(
    ("typed", "code", "hint"),
    [
        ("contnts: Inside", "unknown-key", '"contents"'),
        ("Dear Editor,: Sir", "unknown-key", '"dear-editor"'),
        ("continued-on: Turn to {paeg}", "bad-value", "{page}"),
        ("contents: Inside {issue}", "bad-value", "none"),
        ("by: By {authors.__class__}", "bad-value", "{authors}"),
        ("by: By {authors", "bad-value", "{page}"),
        ("contents: [a, b]", "bad-value", "quotes"),
        ("contents:", "bad-value", "take the line out"),
        ("contents: " + "long " * 200, "bad-value", "Shorten"),
        ("months: Jan Feb", "bad-value", "December"),
        ("count-games: {one: a game}", "missing-key", "every number"),
        ("count-games: {ohter: games}", "unknown-key", '"other"'),
        ("contents: 目次", "missing-glyph", "fonts"),
        ("cover: Again", "duplicate-key", ""),
    ],
)
def test_a_fault_in_the_words_is_an_error_at_its_line(magazine, typed, code, hint):
    own_words(magazine, f"cover: Front\n{typed}\n")
    printed = magazine.print("Text.")
    fault = printed.only(code)
    assert not printed.edition and (fault.place.file, fault.place.line) == (
        "templates/words.yaml",
        2,
    )
    assert hint in fault.hint


def test_an_issue_locked_before_words_were_translated_keeps_its_english(magazine):
    magazine.settings('language: fr\ntagline: La "revue"')
    magazine.write("a.md", article("Un", f'Il dit "oui"!\n\n{TABLE}', SIGNED))
    magazine.order("cover", "a.md")
    assert run("lock", magazine.folder).exit_code == 0
    assert "Par Marn" in magazine.build(cache=True).text
    lock = json.loads((magazine.folder / "issue.lock").read_text("utf-8"))
    del lock["defaults"]
    magazine.write("issue.lock", json.dumps(lock))
    text = magazine.build(cache=True).text
    assert "By Marn Quill and" in text and "“oui”!" in text and "“revue”" in text
