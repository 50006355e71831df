"""Scenarios, and the rules that they share."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import (
    Component,
    Drawn,
    Indexed,
    Phrase,
    PhraseHtml,
    Reading,
    ThingHtml,
    Things,
)

if TYPE_CHECKING:
    from pipeline.components.scenarios.model import Rule, Scenario


def _scenarios() -> Reading["Scenario"]:
    from pipeline.components.scenarios.model import Scenario, read_scenario
    from pipeline.source.readers import named

    return Scenario, named(read_scenario, "dawn: {title: ...}")


def _rules() -> Reading["Rule"]:
    from pipeline.components.scenarios.model import Rule, read_rule
    from pipeline.source.readers import named

    return Rule, named(read_rule, "fog: {text: ...}")


def _named() -> ThingHtml["Scenario"]:
    from pipeline.components.scenarios.render import named

    return named


def _shared_rule() -> ThingHtml["Rule"]:
    from pipeline.components.scenarios.render import shared_rule

    return shared_rule


def _citation() -> PhraseHtml:
    from pipeline.components.scenarios.render import rule

    return rule


_INDEXED: Indexed["Scenario"] = Indexed(
    ("title", "id", "number", "designer", "author"),
    lambda scenario: (scenario.title, scenario.id, scenario.designer),
)

SCENARIOS = Component(
    Things("scenarios", "scenario", _scenarios, html=_named, indexed=_INDEXED),
    Things("rules", "rule", _rules, html=_shared_rule, shared=True),
    Phrase("rule", _citation),
    # A card's last size is the one that is as deep as its words, whatever the page.
    Drawn("scenarios/card", ("broad", "phone"), trial=-1),
)
