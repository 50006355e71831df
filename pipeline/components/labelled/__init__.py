"""Text whose paragraphs open with a label: a rule's number, a speaker's name or a date."""

from pipeline.components.declaration import Block, BlockHtml, Component, ContainerSyntax


def _html() -> BlockHtml:
    from pipeline.components.labelled.render import html

    return html


def _rules() -> ContainerSyntax:
    from pipeline.components.labelled.read import RULES

    return RULES


def _interview() -> ContainerSyntax:
    from pipeline.components.labelled.read import INTERVIEW

    return INTERVIEW


def _timeline() -> ContainerSyntax:
    from pipeline.components.labelled.read import TIMELINE

    return TIMELINE


LABELLED = Component(
    Block("container", "rules", html=_html, syntax=_rules),
    Block("container", "interview", html=_html, syntax=_interview),
    Block("container", "timeline", html=_html, syntax=_timeline),
)
