"""Stage 5: pastes painted fragments where the flatplan says, and writes each edition's PDF.

`editions` is the way in. For each sheet that `imposition` lays out, `page_content` joins the slugs'
fragments into a content stream, and `pdf_objects` puts that in the printer's inks (`separation`)
and makes what it names (`fonts`, `image_converter`). The screen edition then gets `navigation` and
`tags`, a print edition its marks, and every file its `metadata`.
"""
