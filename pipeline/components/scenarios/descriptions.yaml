Magazine:
  rules: Special rules that every scenario may cite, by name.
Article:
  scenarios: Scenarios by name, each shown with ::scenario[name].
  rules: Special rules that the article's scenarios share, by name.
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
  turned: Yes turns it about. Left or right stands it on end.
  overlays: Each overlay's name, with the hex or two that it lies on.
  playable: Its rows that are in play, such as R-GG.
Force:
  formation: The name of the formation.
  setup: Where it sets up or enters.
  enters: The turns on which it enters, such as 3, [3, 5] or 3-5.
  ratings: Ratings with their values, such as ELR and SAN.
  units: Counters by name, each with how many; or a list of units.
  replacements: The replacements that it receives.
  points: Its stated total, which is checked.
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
