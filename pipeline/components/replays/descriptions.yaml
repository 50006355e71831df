Article:
  replays: Replays by name, each shown with ::replay[name].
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
  number: Up to three figures or letters, on its arrow and in the log. By default attacks are counted.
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
