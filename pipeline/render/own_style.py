"""An article's own accent, language, text size and leading, which override the magazine's."""

from dataclasses import replace

from pipeline.render import inks
from pipeline.render.context import RenderContext
from pipeline.source import Article


def styled_for(context: RenderContext, article: Article) -> RenderContext:
    """The context in which the article's takes are rendered.

    Its `job.magazine` has the article's text size and leading. Its `grid` is still the page's.
    """
    variables: dict[str, str] = {}
    if accent := accent_of(context, article):
        variables |= {"signal": accent, "house-signal": context.theme.palette["signal"]}
    stated = {"text_size": article.text_size, "leading": article.leading}
    lengths = {key: length for key, length in stated.items() if length}
    variables |= {key.replace("_", "-"): f"{length:g}pt" for key, length in lengths.items()}
    job, theme = context.job, context.theme.speaking(article.language)
    if lengths:
        job = replace(job, magazine=job.magazine.model_copy(update=lengths))
    return replace(context, job=job, theme=theme, variables=variables)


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
