Magazine:
  cards: Playing cards that every article may use, by name.
Article:
  cards: Playing cards by name, each shown with ::card[name] or put on a sheet.
CardFace:
  title: The words across its top, or in the middle of a back.
  corner: A value in its top left corner.
  picture: A picture file, a counter's symbol or silhouette, or "mark" for the side's mark.
  kind: A line over its text, such as Event.
  text: Its rules, as paragraphs and lists.
  flavour: A line in italics under its text.
  footer: Small type at its foot, such as its number.
Card:
  back: The back's title, its picture, or any of the keys of a front.
  size: poker, bridge, mini or tarot; or its width and depth, such as 63 x 88mm.
  count: Its copies on a sheet that does not say.
