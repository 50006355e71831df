"""Numbers special rules, and finds the number that a rule's name stands for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from markupsafe import Markup

from pipeline.components.scenarios.model import Rule, Scenario
from pipeline.render.display import check_options
from pipeline.render.front_matter import Blocks, ProseSetter, not_within_itself
from pipeline.render.inline import Inline
from pipeline.render.text import Text
from pipeline.source import Node, Prose
from pipeline.support.diagnostics import did_you_mean

SHOWN = ("full", "number", "title")


@dataclass(frozen=True)
class RuleView:
    number: str
    title: Markup
    text: Blocks


class Citation(NamedTuple):
    kind: str  # "rule" or "section"
    number: str
    title: str


def numbered(text: Inline, scenario: Scenario) -> Iterator[tuple[Rule, str]]:
    """Each rule with its number: its own, or else one more than the last whole number."""
    shared, last = text.context.labels.things("rules", text.article), 0
    within = (rule for section in scenario.sections for rule in section.rules)
    for rule in (*within, *scenario.special_rules):
        number = rule.number
        if number is None:
            number = getattr(shared.get(rule.rule or ""), "number", None) or str(last + 1)
        last = int(number) if number.isdecimal() and len(number) < 10 else last
        yield rule, number


def view(setter: ProseSetter, rule: Rule, number: str) -> RuleView:
    own = setter.text.thing("rules", rule.rule, rule.place) if rule.rule else rule
    own = own or rule
    return RuleView(number, setter.line(rule.title or own.title), setter.blocks(own.text))


def check_names(text: Text, scenario: Scenario) -> None:
    seen = set()
    named = [(rule.name or rule.rule, rule.place) for rule, _ in numbered(text, scenario)]
    for name, place in (*named, *((section.name, section.place) for section in scenario.sections)):
        if name and name in seen:
            message = f'the scenario has two rules called "{name}"'
            text.context.report.error("duplicate-name", place, message, "Rename or remove one.")
        seen.add(name)


def cited_within(scenario: str, nodes: list[Node]) -> list[Node]:
    """Tag each `:rule[...]` in the nodes with a scenario, so that it uses that one's numbers."""
    return [
        replace(node, attrs={"within": scenario} | node.attrs)
        if (node.kind, node.name) == ("inline_directive", "rule")
        else replace(node, children=cited_within(scenario, node.children))
        for node in nodes
    ]


def _plain(title: Prose | None) -> str:
    return title.plain if title else ""


def _citations(text: Inline, scenario: Scenario) -> dict[str, Citation]:
    shared = text.context.labels.things("rules", text.article)
    found = {
        section.name: Citation("section", section.number or "", _plain(section.title))
        for section in scenario.sections
        if section.name
    }
    for rule, number in numbered(text, scenario):
        title = rule.title or shared.get(rule.rule or "", rule).title
        found |= {n: Citation("rule", number, _plain(title)) for n in (rule.name, rule.rule) if n}
    return found


def _find(text: Inline, node: Node) -> Citation | None:
    """Find a cited rule: in its own scenario, or in one that is named, or wherever it is unique."""
    name, place, report = node.text.strip(), text.at(node), text.context.report
    scenarios = text.context.labels.things("scenarios", text.article)
    cited = {key: _citations(text, scenario) for key, scenario in scenarios.items()}
    shared = text.context.labels.things("rules", text.article)
    if own := cited.get(node.attrs.get("within", ""), {}).get(name):
        return own
    key, _, inner = name.rpartition("/")
    if own := cited.get(key, {}).get(inner):
        return own
    found = {key: citations[name] for key, citations in cited.items() if name in citations}
    rule = shared.get(name)
    if not found and rule and (rule.number or rule.title):
        return Citation("rule", rule.number or "", _plain(rule.title))
    if len(set(found.values())) == 1 and "within" not in node.attrs:
        return next(iter(found.values()))
    if found:
        numbers = " and ".join(f'{own.number or own.title} in "{k}"' for k, own in found.items())
        hint = f"Say which scenario is meant, as in :rule[{next(iter(found))}/{name}]."
        report.error("unknown-rule", place, f'the rule "{name}" is {numbers}', hint)
    elif rule:
        hint = "List it in a scenario's special_rules, or give it a number or a title."
        report.error("unknown-rule", place, f'the rule "{name}" has no number here', hint)
    elif not (text.context.job.magazine.unread or (text.article and text.article.unread)):
        known = [*shared, *(name for citations in cited.values() for name in citations)]
        hint = did_you_mean(name, known, 'Give the rule a "name", or describe it under "rules".')
        report.error("unknown-rule", place, f'no rule is called "{name}"', hint)
    return None


def rule(text: Inline, node: Node) -> str:
    """`:rule[fog]`, or `:rule[dawn/fog]` where its number differs between scenarios."""
    stated = {key: value for key, value in node.attrs.items() if key != "within"}
    check_options(text, replace(node, attrs=stated), ("show",))
    if (show := stated.get("show", SHOWN[0])) not in SHOWN:
        hint = f"Write one of: {', '.join(SHOWN)}."
        text.context.report.error("bad-option", text.at(node), f'show cannot be "{show}"', hint)
    if not (citation := _find(text, node)):
        return ""
    return text.context.theme.render("scenarios/citation.html", rule=citation, show=show).strip()


@not_within_itself
def shared_rule(text: Text, node: Node, thing: Rule) -> str:
    """`::rule[fog]` prints a rule once, in the text, for all the scenarios that follow."""
    check_options(text, node)
    own, label = view(ProseSetter(text), thing, thing.number or ""), text.context.labels.of(node)
    return text.context.theme.render("scenarios/rule.html", rule=own, label=label)
