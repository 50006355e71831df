"""Everything that touches WeasyPrint. docs/weasyprint.md lists the patches and private names.

`layout` runs the steps for one take: styles (`cascade`), lines (`paragraph`, `line_boxes`),
`cutting`, and painting (`slugs`, `text_painting`, `art`) on a `recording` stream.
"""
