Article:
  charts: Charts by name, each shown with ::chart[name].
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
RatingsChart:
  players: The players who get a line. By default, the five highest rated.
  highlight: The players whose lines stand out.
