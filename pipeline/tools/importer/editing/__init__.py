"""What a sub-editor would mark up: the title, subheads, lists, captions and boxes."""

from pipeline.tools.importer.document import Block, Box, ImportedDocument
from pipeline.tools.importer.editing import byline, captions, headings, lists, tables, tidying


def mark_up(typescript: ImportedDocument, name: str) -> None:
    """`name` is the title if the submission has none."""
    typescript.blocks = _blocks(typescript.blocks, typescript)
    typescript.notes = {key: _blocks(note, typescript) for key, note in typescript.notes.items()}
    byline.lift_front_matter(typescript, name)
    typescript.blocks = captions.attach(typescript.blocks)
    headings.find_headings(typescript.blocks)
    for blocks in (typescript.blocks, *typescript.notes.values()):
        lists.find_lists(blocks)
    captions.link_references(typescript)


def _blocks(blocks: list[Block], typescript: ImportedDocument) -> list[Block]:
    edited: list[Block] = []
    for block in tables.unpacked(blocks, typescript):
        if isinstance(block, Box):
            block.blocks = _blocks(block.blocks, typescript)
        edited += tidying.tidied(block)
    return tidying.with_rules_between(tables.from_tabs(edited, typescript))
