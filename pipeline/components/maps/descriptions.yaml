Magazine:
  maps: Maps that every article may use, by name.
Article:
  maps: Maps by name, each shown with ::map[name].
HexMap:
  width: A share of its span, such as 40%, or a length.
  grid: Its corner hexes or its boards, and how hexes are numbered.
  sites: Its named places, each with a point or an outline, in place of a grid.
  areas: Whether borders are drawn round its places.
  ratio: The width and depth of a map of places, such as 3:2.
  links: The lines that join its places, each a list of them.
  of: The map of which it is a detail.
  first: The top left hex of a detail. Also "from".
  to: The bottom right hex of a detail.
  around: The hex at the centre of a detail.
  radius: How many hexes are shown around that one.
  image: A picture of the board, which lies under the grid.
  terrain: Each kind of terrain, with its hexes.
  levels: The hexes at each height, from 1 to 6. Hollows are -1 and -2.
  buildings: Those of wood and of stone. Each is a hex, or the range or list that it spans.
  gullies: Routes through hexes.
  cliffs: Routes along hexsides.
  hedges: Routes along hexsides.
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
  callouts: Remarks in boxes, by the hex that each points to.
  fan: The hexes whose stacks are laid out in full, or yes for all.
  dots: Whether each hex has a dot at its centre.
  legend: Whether its legend is printed, or your own words for its entries.
  numbers: Whether its hexes are numbered, or its places named.
  counters: Whole counters, or blocks of colour and symbol.
  north: Adds a north arrow. Up, right, down, left, up-left and so on, or degrees clockwise.
  scale: For the legend, such as "2 km to the hex".
GridKeys:
  cells: Whether it is made of hexes or of squares.
  numbering: How hexes are named.
  first: The top left hex. Also "from".
  to: The bottom right hex.
  hexes: Whether hexes are flat or pointed at the top.
  stagger: Which columns are lower, or which rows further right.
  slant: The way that numbered diagonals lean.
  shape: The outline of a slanted grid.
  boards: Geomorphic boards side by side, or rows of them.
MapPlace:
  at: Where its counters stand, across and down, in percent or in pixels of the picture.
  outline: The corners of its area, in order.
  name: What is printed, if not its own name.
  style: What kind of place it is.
  position: Where its name stands from it.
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
  number: Up to three figures or letters, printed on it in a disc.
  label: Words that are printed beside it.
  blocked_at: The hex or hexside that stops a line of sight.
  range: The range to print on a line of sight, or no. By default it is counted.
MapLabel:
  text: The name.
  at: Its hex.
  style: What kind of place it names.
  position: Where it stands from the hex.
  angle: Degrees clockwise.
