"""Sidebars and pull quotes, which float; examples and editor's notes, which do not."""

from pipeline.components.declaration import Block, BlockDisplay, BlockHtml, Component


def _sidebar() -> BlockDisplay:
    from pipeline.components.boxes.render import sidebar

    return sidebar


def _quote() -> BlockDisplay:
    from pipeline.components.boxes.render import quote

    return quote


def _running() -> BlockHtml:
    from pipeline.components.boxes.render import running

    return running


BOXES = Component(
    Block("container", "sidebar", display=_sidebar),
    Block("container", "quote", display=_quote),
    Block("container", "example", html=_running),
    Block("container", "editor", html=_running),
)
