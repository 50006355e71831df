"""A table: described in front matter, taken from a spreadsheet, or typed in the text."""
