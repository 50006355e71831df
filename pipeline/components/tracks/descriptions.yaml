Magazine:
  tracks: Tracks that every article may use, by name.
Article:
  tracks: Tracks by name, each shown with ::track[name] or put on a sheet.
Track:
  title: The words across its top.
  boxes: How many; a run such as 0-20 or 0-100 by 10; or a list of labels.
  notes: Small type for some boxes, by label or by a run such as 3-5.
  colours: The colours of some boxes, by label or by a run such as 3-5.
  colour: The colour of its frame.
  size: The edge of each box, or its width and depth.
  columns: The boxes in a row. By default, as many as fit.
  count: Its copies on a sheet that does not say.
