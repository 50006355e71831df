"""What an issue prints from the catalogue of past issues, and the signed items that it adds."""

from pipeline.components.declaration import Block, BlockHtml, Component


def _item() -> BlockHtml:
    from pipeline.components.backnumbers.render import item

    return item


def _previously() -> BlockHtml:
    from pipeline.components.backnumbers.render import previously

    return previously


BACKNUMBERS = Component(
    Block("container", "item", html=_item),
    Block("block_directive", "previously", html=_previously),
)
