"""An article's own accent, language, text size and leading, which override the magazine's."""

from dataclasses import replace

from pipeline.render import inks
from pipeline.render.context import RenderContext
from pipeline.source import Article


def styled_for(context: RenderContext, article: Article) -> RenderContext:
    """The context in which the article's takes are rendered."""
    variables: dict[str, str] = {}
    if accent := accent_of(context, article):
        variables |= {"signal": accent, "house-signal": context.theme.palette["signal"]}
    return replace(context, variables=variables, theme=context.theme.speaking(article.language))


def accent_of(context: RenderContext, article: Article) -> str | None:
    """The article's accent. It is ink for type and a ground for white, so it may be deepened."""
    place, theme = article.place_of("accent"), context.theme
    if not (named := context.named_colour(article.accent, place)):
        return None
    accent = inks.deepened(asked := theme.printed(named), theme.palette["paper"])
    if inks.channels(accent) != inks.channels(asked):
        message = f'"{article.accent}" is too pale for type, so a deeper shade of it is printed'
        context.report.warning(
            "low-contrast", place, message, f'Write accent: "{accent}" for that.'
        )
    return accent
