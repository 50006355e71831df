Article:
  tables: Tables by name, each shown with ::table[name].
Table:
  header: The heads of the columns. A list of lists has several tiers.
  rows: Lists of cells, or a | block of lines with bars between the cells.
  style: form rules it as a record sheet, to be written on.
  blank_rows: How many empty rows follow the others.
  row_depth: The depth of each row of a form.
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
  side_by_side: With "never", a long, narrow table is not set as panels side by side.
  leaders: Whether dots lead the eye along each row.
