"""The directives by which an editor steers make-up."""

from pipeline.components.declaration import Block, BlockHtml, Component


def _keep() -> BlockHtml:
    from pipeline.components.controls.render import keep

    return keep


def _fit() -> BlockHtml:
    from pipeline.components.controls.render import fit

    return fit


def _break() -> BlockHtml:
    from pipeline.components.controls.render import column_or_page

    return column_or_page


def _jump() -> BlockHtml:
    from pipeline.components.controls.render import jump

    return jump


def _space() -> BlockHtml:
    from pipeline.components.controls.render import space

    return space


CONTROLS = Component(
    Block("container", "keep", html=_keep),
    Block("container", "fit", html=_fit),
    Block("block_directive", "break", html=_break),
    Block("block_directive", "jump", html=_jump),
    Block("block_directive", "space", html=_space),
)
