"""Units of length. The program measures in points, and converts what it reads to them."""

POINTS_PER_INCH = 72.0
POINTS_PER_PIXEL = 0.75  # the pixel of CSS and SVG, which is 1/96 inch
EMU_PER_POINT = 12_700  # the English Metric Unit, in which Word measures drawings

# The points in each unit: those that a source may use, and those of CSS and SVG.
PRINT_UNITS = {"pt": 1.0, "pc": 12.0, "in": POINTS_PER_INCH, "mm": 72 / 25.4, "cm": 72 / 2.54}
CSS_UNITS = PRINT_UNITS | {"px": POINTS_PER_PIXEL}
