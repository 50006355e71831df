"""Galleries: several pictures set as one group, in justified rows."""

from pipeline.components.declaration import Block, BlockDisplay, Component


def _gallery() -> BlockDisplay:
    from pipeline.components.galleries.render import gallery

    return gallery


GALLERIES = Component(
    Block("container", "gallery", display=_gallery, series="figure", borrows=True)
)
