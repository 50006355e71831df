"""Finds the structure of a submission: its title, subheads, lists, captions and boxes."""

from pipeline.tools.importer.document import Block, Box, ImportedDocument
from pipeline.tools.importer.editing import byline, captions, outline, tables, tidying


def mark_up(document: ImportedDocument, name: str) -> None:
    """Edit a document in place. `name` is its title if it has none."""
    document.blocks = _blocks(document.blocks, document)
    document.notes = {key: _blocks(note, document) for key, note in document.notes.items()}
    byline.lift_front_matter(document, name)
    document.blocks = captions.attach(document.blocks)
    outline.find_headings(document.blocks)
    for blocks in (document.blocks, *document.notes.values()):
        outline.find_lists(blocks)
    captions.link_references(document)


def _blocks(blocks: list[Block], document: ImportedDocument) -> list[Block]:
    edited: list[Block] = []
    for block in tables.unpacked(blocks, document):
        if isinstance(block, Box):
            block.blocks = _blocks(block.blocks, document)
        edited += tidying.tidied(block)
    return tidying.with_rules_between(tables.from_tabs(edited, document))
