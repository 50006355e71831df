Article:
  formations: Orders of battle by name, each shown as a tree of counters with ::formation[name].
Member:
  counter: The counter that stands for it. Without one, its name is printed in a box.
  name: What it is called, printed with its counter.
  note: A line under its name, such as its commander or its strength.
  count: How many there are of it.
  units: Those that are under its command. Each may have units of its own.
Formation:
  size: The longer edge of every counter in the tree. By default each has its own.
  style: A chart spreads downwards from its head, and an outline is indented. By default, what fits.
