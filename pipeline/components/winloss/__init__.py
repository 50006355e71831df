"""Win-loss records, which tables, charts and scenario cards show, and `:record` quotes."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Component, DataUse, Drawn, Phrase, PhraseHtml

if TYPE_CHECKING:
    from pipeline.source import Article
    from pipeline.source.schema import SchemaDefinitions
    from pipeline.source.yaml_tree import Value


def _phrase() -> PhraseHtml:
    from pipeline.components.winloss.render.quoting import phrase

    return phrase


def _lend(front: "Value", data: "Value") -> None:
    from pipeline.components.winloss.lending import lend_data

    lend_data(front, data)


def _is_used(article: "Article") -> bool:
    results = [table.results for table in article.things("tables").values()]
    users = (*results, *article.things("charts").values())
    return any(getattr(user, "data", None) is article.data for user in users)


def _schema(definitions: "SchemaDefinitions") -> None:
    from pipeline.components.winloss.model.results import CardRecord

    definitions.also_free.add(CardRecord)


WINLOSS = Component(
    Phrase("record", _phrase),
    DataUse(_lend, _is_used),
    Drawn("winloss/", ("text", "phone")),
    schema=_schema,
)
