# What an editor shows for each key, by the model that has it. A test keeps the two in step.
Magazine:
  authors: Each author's name as the indexes print it, with its other spellings.
  in_stock: The only back issues that are for sale, such as 17-4, 18 or 14-3 to 16-1. By default, all.
  out_of_stock: Back issues that are sold out.
  reprints: Back issues that are for sale as reprints.
  title: The magazine's name.
  format: The version of these file formats, which is 1.
  tagline: A line under the name on the cover.
  language: A tag such as en-US, en-GB or de. It decides hyphenation, and how 1.200 is read.
  paper: letter, a4, a5, b5, or a size such as 8in x 10.5in.
  margins: One length for all four, or top, bottom, inside and outside.
  columns: The columns on a page.
  gutter: The space between columns, such as 12pt.
  text_size: The size of the running text, such as 9pt.
  leading: The distance from one line to the next, such as 11pt.
  theme: The look of the pages.
  price: Printed on the cover.
  masthead: Roles with their names, and "text" for the small print.
  current: The folder of the issue to build. By default, the newest.
  jumps: Whether a story may continue on a later page.
  hyphenation: Where words may break, as Pan-zer-blitz. A word without hyphens never breaks.
  numbering: The numerals of figures and tables.
  types: The types of article, each code with its name.
  house_ads: Pictures or PDFs that fill holes, by their paths from issues/.
  counters: Counters that every article may use, by name or from a spreadsheet.
  sides: Sides that every article may use, by name.
  maps: Maps that every article may use, by name.
  rules: Special rules that every scenario may cite, by name.
  printers: What each printer asks for, by the name given to --printer.
  house_rules: What is asked of every article. Each rule is off, a warning or an error.
  site: The archive's web site.
Site:
  index_only: Whether the site only lists the articles, without their text or any PDF.
  url: The address of the site's folder, for the links in its feed.
Margins:
  top: The margin at the head of the page.
  bottom: The margin at the foot of the page.
  inside: The margin at the fold.
  outside: The margin at the outer edge.
Wishes:
  like: The built-in printer from which this one differs.
  standard: The PDF/X standard, which is x4, x1a or none.
  colour: The colour space of the file.
  profile: The printer's CMYK output profile, an .icc file.
  bleed: How far ink runs past the trim.
  spine_bleed: Whether a page has bleed at its bound edge too.
  marks: Whether crop marks are printed.
  safe_margin: How far inside the trim all text must stay.
  resolution: The least pixels to the inch of a picture.
  ink_limit: The most ink at any point, in percent.
  page_multiple: The number by which the page count must divide.
  separate_cover: Whether the covers go in a file of their own.
  spine: The width of the spine.
  caliper: The thickness of the paper, from which the spine is worked out.
HouseRules:
  photo_caption: A photograph needs a caption.
  photo_credit: A photograph needs a credit.
  min_photo_width: The least width of a photograph, in pixels.
  photographs: The kinds of file that count as photographs. By default jpg, tif and webp.
  unlisted_article: An article in the issue's folder must be in its running order.
  skipped_subhead: A subhead may be only one level below the one before it.
  front_matter: The keys that every article needs, such as [author, deck].
  min_words: The fewest words in an article.
  max_words: The most words in an article, with its footnotes.
  max_title_words: The most words in a title.
  max_deck_words: The most words in a deck.
  max_caption_words: The most words in a caption.
  spellings: Words that are not house style, each with the one that is.
  unknown_game: A code under "games" must be in games.yaml.
  unknown_type: A code under "types" must be one of the magazine's.
  never_shown: What front matter describes must be shown.
  no_description: A picture needs a caption or a text alternative.
  dead_link: A link within the issue must lead somewhere.
  lost_sign: A line such as "- 1 for woods" prints a bullet, not a sign.
  file_case: A file must be named in its own letter case.
  tiny_type: Type must be 5 pt at least.
Setting:
  level: What a breach is.
Limit:
  limit: The number that may not be passed.
Required:
  keys: The keys of front matter that are needed.
Spellings:
  words: Words that are not house style, each with the one that is.

Game:
  title: The game's title, as :game[CODE] prints it.
  aliases: Other codes for the same game.
  publisher: Who publishes it.
  year: When it was published.

Issue:
  featured: The game that leads the issue's line in the back-issue list. By default, the first.
  stock: Whether copies are in stock, out of stock, or to be had as a reprint.
  volume: By default, from the folder's name.
  number: By default, from the folder's name.
  date: Such as 2027-01, January 2027, Jan-Feb 2027 or Winter 2027.
  title: The issue's theme.
  price: In place of the magazine's.
  extent: The page count wanted.
  covers: The front cover's art and lines, and what is on the other three.
  fillers: Articles, pictures and PDFs that fill holes. By default, the fillers in the pool.
  running_order: The issue from front to back. An entry is cover, contents, masthead, a file, or keys.
Covers:
  art: The picture on the front cover.
  lines: The cover lines.
  inside_front: A picture, a PDF or an article.
  inside_back: A picture, a PDF or an article.
  back: A picture, a PDF or an article.
ArticleEntry:
  file: The article.
  start: Where it starts.
  on_page: The page on which it must start.
  jump_after: The pages that it has before it continues further on.
  jump_to: The page on which it continues.
  jump: With "never", it is not continued further on.
  backs: The article that is printed on its overleaf.
AdEntry:
  ad: The advertiser's PDF or picture.
  size: Its share of a page.
  side: The side of the spread that it must be on.
  on_page: The page that it must be on.
  near: The article beside which it belongs.
  due: Keeps its space while the art is still to come.
PlaceholderEntry:
  placeholder: The title of copy that is still to come.
  length: The pages to keep for it, such as 2 or 0.5.
  start: Where it starts.
  on_page: The page on which it must start.
InsertEntry:
  insert: The articles and ads of the centre insert.

Article:
  corrects: Earlier articles, such as 28-2/bridge.md, beside which the indexes show this one.
  title: The headline.
  deck: A sentence under the headline.
  short_title: For running heads, jump lines and references.
  department: The name of the column or department, printed over the title.
  series: The series to which it belongs.
  part: Its part in that series.
  authors: Names, or each a name and a role.
  games: Codes from games.yaml.
  types: Codes of the magazine's article types, such as S or V.
  status: Whether it is ready to print.
  web: Whether it may go on the web.
  layout: The template that makes its opening, or the department that it is.
  columns: In place of the magazine's.
  language: In place of the magazine's.
  drop_cap: Whether the text opens with a drop capital.
  numbering: In place of the magazine's.
  data: A department's rows, or the article's results. Files will do.
  art: The opening picture. A file, the name of one of the figures, or a figure's keys.
  figures: Pictures by name, each shown with ::figure[name].
  tables: Tables by name, each shown with ::table[name].
  counters: Counters by name or from a spreadsheet, each shown with :counter[name].
  sides: Sides by name, each with the colour of its counters.
  sheets: Counter sheets by name, each shown with ::sheet[name].
  maps: Hex maps by name, each shown with ::map[name].
  charts: Charts by name, each shown with ::chart[name].
  scenarios: Scenarios by name, each shown with ::scenario[name].
  rules: Special rules that the article's scenarios share, by name.
  replays: Replays by name, each shown with ::replay[name].
Author:
  name: As the byline prints it.
  role: Such as "German player".

Model:
  alt: What a screen reader says of it.
  side: The side to which it belongs.
  colour: A name such as olive, or "#8fa3b0" in quotes.
  note: A remark that is printed with it.
  notes: Printed under it.
  counter: The name of a counter.
  count: How many.
  data: A spreadsheet, from which the rows come.
  sheet: The worksheet, if the workbook has several.
  header_rows: How many of the spreadsheet's rows are its header.
  where: Keeps only the rows that have these values in these columns.
  die: The dice that are rolled, such as d6, 2d6 or d6d8.
  victory_points: Things with their worth.
  losses: The units that are removed.
  reduced: The units that are flipped.
Float:
  caption: Printed with it, after its number.
  credit: Whose work it is.
  span: Its width in columns, or full-width, full-page or spread.
  at: Where on the page it goes.
Figure:
  crop: The shape or the part of it to show.
  focus: The point that a crop keeps in view.
  file: The picture, by its path from this file.

Table:
  header: The heads of the columns. A list of lists has several tiers.
  rows: Lists of cells, or a | block of lines with bars between the cells.
  column_title: A title over all the columns of results.
  row_title: A title for the heads of the rows.
  key: Results with their meanings, printed under it.
  modifiers: Die roll modifiers with their causes, printed under it.
  modifiers_title: The heading of the modifiers.
  select: The spreadsheet's columns to print, in order.
  group_by: The column whose values head groups of rows.
  merge: The columns in which equal cells, one under another, become one.
  totals: Adds a row of totals.
  row_totals: Adds a column of totals.
  subtotals: Whether each group has totals too.
  chances: Whether the chance of each roll is printed.
  tints: Tints the cells by their kind of result.
  align: Left, centre or right, for all columns or by column.
  rotate: The heads that are turned on their side.
  leaders: Whether dots lead the eye along each row.
Results:
  data: Files of results, or the rows themselves. By default, the article's data.
  sides: The names of the two sides.
  min_games: Leaves out scenarios with fewer games.
WinLossTable:
  type: With win-loss, the table is worked out from results.
  view: Every scenario, or the most played.
  by: Gives each event or year a column.
  sort: The order of the scenarios.
  show: Some of bar, interval, games and verdict.
  totals: Whether it has a row of totals.
  key: Whether its marks are explained under it.
CardRecord:
  scenario: This scenario, as the results name it.

Chart:
  type: The kind of chart, which decides its other keys.
  subtitle: A line under its title.
  text_size: The size of its type.
  height: Its height, such as 2in.
  table: The name of the table from which its numbers come.
TableChart:
  columns: The heads of its own rows.
  rows: Its own numbers, typed as a table's are.
SeriesChart:
  labels: The name of each bar or point.
  values: The numbers of its one series.
  series: The numbers of each series, by name.
  x: The column that runs along the chart.
  y: The columns that are plotted.
  label: The column that names each point.
  names: Whether points are named.
  transpose: Whether the rows, not the columns, are the series.
  x_title: The title of the x axis.
  y_title: The title of the y axis.
  min: The lowest value on the scale.
  max: The highest value on the scale.
  log: The axes that are logarithmic.
  sort: The order of the bars.
  direction: The way that the bars run.
  stacked: Whether the series lie end to end.
  percent: Whether each stack is drawn as shares of 100%.
  highlight: The bars, lines or points that stand out.
OddsChart:
  modifier: Added to the roll, such as +1.
DiceChart:
  dice: The dice to compare, such as [2d6, d12].
  cumulative: Plots the chance of at least, or at most, each roll.
  highlight: The rolls that stand out, such as 6-8.
BalanceChart:
  view: How the records are drawn.
  by: What each bar or point stands for.
  pool: Whether all the scenarios are counted together.
  sort: The order of the bars.

Side:
  ink: The colour of the type on its counters.
  name: As it is printed.
  mark: Its national mark, by name or as a picture.
Face:
  style: How the face is laid out. By default, as its symbol suggests.
  symbol: A unit symbol or silhouette, "mark" for the side's mark, or a picture.
  echelon: The unit's size, as a word or as a mark such as XX.
  id: The designation to the left of the symbol.
  parent: The designation to the right of the symbol.
  name: A unit's name, or a marker's words.
  factors: Such as 8-6, (3)-4 or [4, 6, 7].
  top_left: A value in that corner.
  top_right: A value in that corner.
  bottom_left: A value in that corner.
  bottom_right: A value in that corner.
  ink: The colour of its type.
  fill: The colour inside its symbol.
  stripe: Whether a band runs behind the factors.
Counter:
  back: The keys in which the back differs, or just its factors.
  size: Its edge, such as 0.5in, 5/8in or 15mm.
  points: Its cost, which scenarios add up.
  count: Its copies on a sheet that does not say.
Sheet:
  counters: Counters by name, each with how many.
  data: A spreadsheet of counters, one to a row.
  defaults: Keys for every row of the spreadsheet that lacks them.
  size: The edge of each counter that has no size of its own.
  columns: The most counters in a row.
  bleed: How far each colour runs past its outer cuts.
  backs: Whether the backs are printed overleaf.

HexMap:
  grid: Its corner hexes or its boards, and how hexes are numbered.
  of: The map of which it is a detail.
  first: The top left hex of a detail. Also "from".
  to: The bottom right hex of a detail.
  around: The hex at the centre of a detail.
  radius: How many hexes are shown around that one.
  image: A picture of the board, which lies under the grid.
  terrain: Each kind of terrain, with its hexes.
  streams: Routes along hexsides or through hexes.
  rivers: Routes along hexsides or through hexes.
  ridges: Routes along hexsides or through hexes.
  walls: Routes along hexsides or through hexes.
  trails: Routes, each a list of hexes.
  roads: Routes, each a list of hexes.
  railways: Routes, each a list of hexes.
  borders: Routes along hexsides or through hexes.
  fronts: Routes along hexsides or through hexes.
  bridges: The hexsides or hexes that are bridged.
  labels: Names, by hex.
  zones: Hexes that are picked out, by name.
  units: Stacks by hex, from the top down.
  arrows: Moves, attacks and retreats, each a path of hexes.
  legend: Whether its legend is printed.
  numbers: Whether its hexes are numbered.
  counters: Whole counters, or blocks of colour and symbol.
  north: Adds a north arrow. Up, right, down, left, up-left and so on, or degrees clockwise.
  scale: For the legend, such as "2 km to the hex".
GridKeys:
  numbering: How hexes are named.
  first: The top left hex. Also "from".
  to: The bottom right hex.
  hexes: Whether hexes are flat or pointed at the top.
  stagger: Which columns are lower, or which rows further right.
  slant: The way that numbered diagonals lean.
  shape: The outline of a slanted grid.
  boards: Geomorphic boards side by side, or rows of them.
Scan:
  file: The picture of the board.
  hexes: The centres of two or three hexes, in pixels or percent.
  lines: Whether the grid is drawn over it.
Terrain:
  hexes: Hexes and ranges of them.
  name: Its name in the legend.
  pattern: The built-in terrain that it is drawn like.
Zone:
  hexes: Hexes and ranges of them.
  name: Its name in the legend.
MapUnit:
  text: Words for a plain counter.
  at: Its hex.
  facing: A point of the compass, a hexside from 1 to 6, or a hex to face.
  flipped: Whether its back shows.
MapArrow:
  path: Its hexes, from tail to head.
  kind: What it stands for.
MapLabel:
  text: The name.
  at: Its hex.
  style: What kind of place it names.
  position: Where it stands from the hex.
  angle: Degrees clockwise.

Scenario:
  title: The scenario's name.
  id: Its number, such as HX1.
  style: A tactical card, or numbered sections as in a rulebook.
  size: A card's share of a page.
  at: Where on the page a card goes.
  location: Where it was fought. Also "place".
  date: When it was fought.
  introduction: The story so far.
  picture: A file, or a figure's keys.
  map: The name of the map on which it is played.
  layout: Its geomorphic boards, a row to an entry. Also "boards".
  north: Up, right, down, left, up-left and so on, or degrees clockwise.
  playable: The rows that are in play, such as A-P.
  turns: Such as 6 or 6½, or a list of the turns' names.
  sets_up_first: A side, or simultaneous.
  moves_first: A side, or simultaneous.
  victory: The victory conditions, as text or as text for each side.
  balance: The handicap for each side.
  forces: The order of battle.
  reinforcements: Forces that enter later.
  points: Each side's stated total, which is checked.
  special_rules: Each is text, keys, or the name of a shared rule.
  sections: A rulebook's numbered sections, in order.
  aftermath: What happened.
  record: Its wins and losses. Yes takes them from the article's results.
  designer: Who designed it.
Board:
  id: The board's number.
  turned: Whether it is turned about.
  playable: Its rows that are in play, such as R-GG.
Force:
  formation: The name of the formation.
  setup: Where it sets up or enters.
  enters: The turns on which it enters, such as 3, [3, 5] or 3-5.
  ratings: Ratings with their values, such as ELR and SAN.
  units: Counters by name, each with how many; or a list of units.
  replacements: The replacements that it receives.
  points: Its stated total, which is checked.
Unit:
  text: Words in place of a counter.
  at: Its hexes.
  points: The cost of one.
  enters: The turns on which it enters.
Section:
  number: Such as 20.1.
  name: By which :rule[name] cites it.
  title: Its heading.
  text: Its words.
  forces: The forces that it lists.
  rules: Its numbered rules.
Rule:
  name: By which :rule[name] cites it.
  number: In place of the one that it would be given.
  title: Its heading.
  text: Its words.
  rule: The shared rule that it stands for.

Replay:
  map: The name of its map, whose units are the starting position.
  table: The name of the table for attacks that name none.
  voices: The players and the commentator, each under the name that the text uses.
  position: Another starting position, as units with their hexes.
  turns: The turns, in order.
Voice:
  name: As it is printed.
  neutral: Whether this is the commentator.
  face: The type in which it speaks.
Turn:
  label: Its heading. By default its side and number make one.
  number: Its number. Also "turn".
  text: Words under the heading.
  caption: Words under the map.
  picture: A file, or a figure's keys, in place of the map.
  map: A detail of the replay's map to show instead.
  position: Restates where every unit stands, before the moves.
  moves: The moves, in order.
  attacks: The attacks, in order.
  retreats: Moves after the losses.
  advances: Moves after the retreats.
Move:
  start: The hex that it leaves. Also "from".
  path: Its hexes, from where it starts.
  to: The hex in which it ends.
  enters: Whether it comes on to the map.
  exits: Whether it leaves the map.
Attack:
  attackers: Text, or a list of units.
  defenders: Text, or a list of units.
  origins: The hexes from which it is made. Also "from".
  at: The hex that is attacked.
  factors: Both strengths, such as 17:5.
  odds: The column, such as 3:1. By default, from the factors.
  shift: Columns shifted, such as +1, 1R or 2L.
  roll: The roll, such as 4 or 4+1.
  modifier: Added to the roll.
  table: In place of the replay's.
  result: As the table gives it, which is checked.
  disposition: What came of it.
