"""Every code that a message can have, with its severity and its meaning.

Codes are public, so none is renamed. `make messages` writes docs/messages.md from this table, and
tests/codes/test_codes.py holds it to the source. No command imports it.
"""

import re

# A row is `code, code (severity): meaning`, and an indented line continues it. The severity is the
# one that is given before `--strict` or a house rule changes it.
_TABLE = """
# Files
missing-file, not-a-file, unreadable (error): A file is not there, is a folder, or cannot be opened.
outside (error): A file lies outside the magazine's folder.
file-kind (error): The file is not of a kind that can be used here.
misplaced-file (error): A picture is named in a place that cannot show one.
file-case, file-backslash (warning): A file's name is typed with the wrong capitals, or with a
    backslash.
file-name (warning): A file or folder is passed over, because its name is not quite the expected
    one.
not-text (error): A file that should be plain text is something else, such as a Word document.
control-character (error): The text has an invisible character that cannot be printed.
mixed-encoding, unclear-encoding (warning): The accents and quotes need a look, because parts of the
    file were saved in different ways, or it may be from an old Mac.
no-magazine, no-issue (error): There is no magazine to index, or no such issue or article to work
    on.
format (error): The file was made for a newer version of Hexpress.
too-large (error): Something is bigger than Hexpress allows.
too-deep (error): Things are put inside one another too many times, or a thing is too deep for its
    page.

# Settings and front matter
front-matter (either): The settings at the top of an article are missing or not closed, or lack one
    that a house rule asks for.
yaml-syntax, yaml-indent (error): A line of settings cannot be read, or is not lined up with its
    fellows.
yaml-comma (error): A comma between curly brackets has cut a value in two.
yaml-comment (warning): The end of a line is left out, because `#` starts a comment.
yaml-alias, yaml-aliases (error): A `*name` repeats itself or nothing, or repeats too much.
unknown-key, missing-key, duplicate-key (error): A setting does not exist, is needed, or is given
    twice.
foreign-key (warning): A setting that blogs use, such as `date` or `tags`, is passed over.
unused-key (warning): A setting has nothing to apply to.
bad-value (error): A setting has a value that it cannot take.
bad-date (either): A date cannot be read.
not-honoured (warning): A setting is correctly written, but has no effect where it stands.
duplicate-game (error): One name is given to two games.
unknown-game (either): The magazine's list of games has no such game.
unknown-type (warning): The magazine has no such type of article.
unknown-layout (error): There is no layout of this name, or the article does not have the one that
    is needed.
page-geometry (either): The page size, margins, columns and type size do not fit together.

# Text
bad-directive, unknown-directive (error): A [directive](glossary.md#directive) is wrongly written,
    or does not exist.
bad-option, unknown-option, duplicate-option (error): An option in braces is wrongly written, does
    not exist, or is given twice.
open-container, stray-container-end (error): A `:::` has no partner.
open-comment, open-listing (warning): A comment, or a listing that starts with three backticks, is
    never closed.
bad-formula (error): A formula cannot be read, or is far too large for its column.
unpaired-tag (warning): A tag such as `<b>` has no partner, so it prints as it is typed.
no-label (warning): Rules, an interview or a timeline lack the numbers, names or dates that start
    their paragraphs.
lost-sign (warning): A plus, minus or greater-than sign is taken for a bullet or a quotation, and
    does not print.
unknown-note, unused-note (warning): A footnote has no text, or is never called.
duplicate-note, misplaced-note (error): A footnote has another's label, or is in a place that cannot
    have one.
dead-link, unused-link (warning): A link leads to nothing in the issue, or no text uses its address.
unknown-name (either): Nothing of this name has been described.
duplicate-name (error): Two things have the same name.
unknown-reference (either): A cross-reference names something that is not printed.
unknown-page (either): The page of an article in another issue is not known, because that issue is
    not published.
never-shown (warning): Something is described in the front matter, but the text does not show it.
foreign-markup (either): This was written for another tool, such as GitHub or Obsidian, and
    `hexpress import` converts it.
missing-glyph (error): None of the fonts has these characters.
no-hyphenation (warning): Words in this language cannot be hyphenated.
narrow-text (warning): The text beside a picture, counter or map is too narrow to set well.
tiny-type (warning): Some type would print too small to be read with ease.

# Pictures and ads
bad-picture (error): A picture is damaged, or of a kind that cannot be used.
unknown-figure (error): The opening picture names a figure that the article does not describe.
not-a-figure (warning): A line looks like a picture, but will print as text or only one letter high.
bad-gallery (error): A gallery has too few pictures or too many, or holds something else.
image-caption (warning): A picture within a sentence has a caption, which cannot be printed there.
no-description (warning): A picture has no caption or other words that a screen reader could say.
span (warning): Something is given more columns than there are, or fewer than it needs.
svg-unpainted (warning): Part of an SVG drawing cannot be printed, and is left out.
opener-size (warning): A designer's opener is scaled or cropped, or does not fill its space.
ad-size, ad-shape (warning): An ad is scaled or cropped to fit its space, or does not fill it.
rasterised (warning): A supplied PDF is printed as a picture, so its type is less sharp.

# Tables and spreadsheets
bad-spreadsheet, unknown-sheet (error): The spreadsheet is empty or damaged, or has no sheet of this
    name.
other-sheet (warning): The first sheet of the workbook is read, but another looks like the data.
hidden-cells (warning): Rows or columns that are hidden in the workbook are left out.
failed-formula (warning): A cell holds a spreadsheet's error, such as `#REF!`.
spreadsheet-date (error): A spreadsheet has turned something like 8-6 into a date or a time.
missing-column, duplicate-column (error): A column is not there, or is there twice.
unknown-column (either): A column is named that is not there, or one is there that is not used.
no-rows (either): There is nothing to list.
table-cells (either): A row has too many or too few cells, or its cells cannot be merged as asked.
table-total (either): A total is not the sum of its cells, or the cells cannot be added up.
unclear-number (warning): A number such as 1.200 can be read in two ways.
dice-table (warning): A table has no result, or two, for some roll of its dice.
unknown-result (error): A result is to be tinted, but the table does not have it.

# Counters and maps
unknown-side, unknown-mark, unknown-symbol, unknown-colour (error): There is none of this name.
low-contrast (warning): A colour of lettering cannot be read on its background, so a darker
    shade, or black or white, is used.
no-back (error): A counter or a card is shown flipped, but has no back.
no-counters (error): A sheet or an export has no counters in it.
cell-taken (error): Two counters are given the same place on a sheet.
sheet-columns (warning): So many counters do not fit in a row, so the sheet's rows are shorter.
sheet-too-wide (error): A sheet, a card or a track does not fit on the page at its true size.
misplaced-sheet (error): A counter sheet is put in a box or a footnote.
bad-hex, off-map, unknown-place (error): A hex is wrongly numbered or is beyond the edge, or the map
    has no such place.
bad-place (error): A place cannot be put on its map where it is said to be.
bad-route (error): A road, river or other line cannot be followed from hex to hex.
bad-facing (error): A unit cannot face that way.
unknown-terrain (either): There is no terrain or pattern of this name.
bad-detail, map-cycle (error): It is not clear which part of a map to show, or a map is a detail of
    itself.
bad-scan (error): The hex grid cannot be fitted to the scanned map.
stretched-scan (warning): A scanned map is stretched to fit the hex grid.
crowded-label (warning): A label on a map covers a counter or another label.

# Scenarios and replays
late-entry (error): A unit enters after the last turn.
wrong-total (either): A stated total of points or games is not what its parts add up to.
unknown-rule (error): A special rule is named that cannot be found, or that has no one number.
unknown-turn, unknown-voice (error): The replay has no such turn or speaker.
not-there (warning): A unit is not in the hex where the replay says it is.
wrong-odds, wrong-result (warning): An attack's odds or result do not follow from its factors, its
    roll and the table.

# Results and charts
no-results (error): There are no results of games to count.
no-name, bad-sides (error): A row of results does not name its scenario, or two different sides.
bad-count (error): A count of wins, losses or draws is missing, cannot be read, or disagrees with
    another.
sides-guessed (warning): The results do not say whose wins come first, so that is a guess.
unknown-scenario, ambiguous-scenario (error): The name fits no scenario in the results, or several.
two-titles (warning): One scenario number has two different titles.
undated-game (warning): A game has no date, so its place in the order of ratings is a guess.
near-match (warning): Two names are almost the same, and are counted apart.
duplicate-file (warning): A file of results is named twice, and is counted once.
no-numbers (error): A chart has no numbers to draw.
bad-number (error): A number cannot be read, or cannot be drawn on this kind of chart.
duplicate-row (error): A chart has two rows for the same point.
no-header (warning): The first row looks like data, but is taken for the column headings.
left-out (warning): Some of the data cannot be drawn or rated, and is left out.
not-a-dice-table (error): Chances cannot be worked out, because the table does not give one result
    for each roll.

# Departments
off-scale (error): A reader's mark is outside the scale.
too-few (warning): No game has enough responses to be listed.
too-many-choices (error): A ballot names more games than it may.
voted-twice (warning): A ballot names the same thing twice, and it counts once.
bad-total (error): The points add up to more than the ballots could give.
listed-twice (error): A player or game is in a ranking twice.
stale-rank (warning): A stated rank or streak is not what the figures make it.
no-history (warning): An earlier issue's list has no data, so ranks are not counted back past it.
contest-due (warning): An earlier contest lacks the solution or winners that this issue should
    print.
past-event (warning): An event is over before the issue comes out.
word-limit (error): An Opponents Wanted ad has too many words.
unknown-state (either): An address has a state that is not known.
short-zip (warning): A ZIP code has lost the zeros at its front.

# Work in hand
draft-status (warning): An article is still marked as a draft.
todo (warning): The text still has a note of something to do.
placeholder (warning): Space is still kept for an article that has not come.
ad-due (warning): An ad is booked, but its file has not come.
draft-plan (warning): A draft had to ignore one of your instructions to make its pages.

# Making up the pages
running-order (either): An entry in the issue's running order is wrong, or contradicts another.
impossible-plan (error): The instructions about where things go cannot all be obeyed.
over-extent, under-extent (warning): The issue makes more or fewer pages than it should have.
blank-page (warning): A page is left blank.
no-run-on (warning): An article starts a new page, because there is no room to follow the one
    before.
ad-not-near (warning): An ad could not be put within sight of its article.
far-figure (warning): A figure is more than one turn of the page from its place in the text.
coupons-back (warning): Two coupons are on the two sides of one leaf.
insert-in-spread (warning): The insert is bound between the two halves of a picture.
too-wide (error): Some text is wider than its space.
lock (either): The record of locked pages is damaged, or no longer fits the issue.
overset (error): A locked page now has more text than it can hold.
locked (warning): An article is moved into or out of an issue that has locked pages.
broken-reference (warning): Moving an article parts it from something that refers to it, or that it
    refers to.

# Themes, and faults found in the finished pages
unknown-theme (error): There is no theme of this name.
template (error): A template cannot be read, or fails when it is used.
palette (either): The list of inks is wrongly written, or has an ink that the theme does not know.
bad-font (error): A font file is damaged, or of a kind that cannot be used.
unknown-font (warning): A style names a font that is not there.
style-ignored (warning): A line of a stylesheet is not understood, and is ignored.
not-painted (error): A template, style or picture asks for something that cannot be drawn.
lost-text, lost-picture (error): Some text, or a picture or counter, did not reach a page.
doubled-picture, stretched-picture, misplaced-picture, parted-caption (error): A picture is [wrongly
    shown by its template](templates.md#errors).
bad-layout (error): The pages failed their last check, as when two things overlap.
crash (error): The preview's build stopped unexpectedly.
no-pango (error): The preview cannot set type, because a system library is not installed.

# Indexes and the archive site
archive (warning): Part of the list of back issues is unclear.
bad-record (error): The record of a published issue cannot be read.
duplicate-issue (either): Two issues have the same number.
unknown-issue (warning): A list of what is in stock names an issue that there never was.
index-only (warning): A published issue no longer builds, so the site only lists it.
reset-issue (warning): A published issue no longer comes out on the pages on which it was printed.
scan (error): An issue's PDF is damaged, locked or too large, or is described in two ways.
no-text (warning): An issue's PDF has only pictures of its pages, so it cannot be searched.
withhold (either): It is not clear which pages of an issue's PDF are to be kept off the web.
search (error): The site's search could not be made.

# Printers and preflight
printer (error): There is no printer of this name, or its settings contradict each other.
damaged (error): Part of the PDF cannot be read.
encrypted (error): The PDF has a password or restrictions.
boxes (error): The PDF does not state its trimmed size and bleed as the printer needs them.
annotation (either): The PDF has a link, comment or form field that cannot go to press.
font (error): A font is not included in the PDF.
rgb (error): Screen colours are used, where the printer needs the four inks.
colour (either): The colours are not of the kind that this printer takes.
transparency (error): Something is see-through, which this printer cannot take.
total-ink (error): A colour puts more ink on the paper than the printer allows.
not-pdfx (error): The PDF uses something that the printer's standard forbids.
white-overprint (error): Something white is set to print over other ink, so it would vanish.
resolution (warning): A picture has too few pixels for its size, and may look blurred.
safe-margin (warning): Text is so near the edge that it may be trimmed off.
short-bleed (warning): Art reaches the edge of the page, but does not run far enough past it.
hairline (warning): A line is so thin that it may vanish.
reversed-type (warning): Light type on a dark ground is so small that it may fill in.
rich-black-text (warning): Small black text is made of several inks, and may look blurred.
spot-colour (warning): An ink is used that is not one of the usual four.
page-count (warning): The number of pages is not one that the printer can fold.
standard (warning): The PDF is not labelled as the printer's standard requires.

# House rules
photo-caption, photo-credit, min-photo-width, unlisted-article, skipped-subhead, min-words,
    max-words, max-title-words, max-deck-words, max-caption-words, spellings (either): The [house
    rule](checking.md#house-rules) of this name is broken.
"""


def _topic(section: str) -> tuple[str, dict[str, tuple[str, str]]]:
    title, *rows = section.replace("\n    ", " ").splitlines()
    cells = (re.split(r" \((error|warning|either)\): ", row) for row in rows)
    return title, {code: (kind, said) for codes, kind, said in cells for code in codes.split(", ")}


TOPICS = dict(map(_topic, _TABLE.replace("\n\n", "\n").split("\n# ")[1:]))
CODES = {code: meaning for codes in TOPICS.values() for code, meaning in codes.items()}
