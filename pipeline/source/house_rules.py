"""`house_rules` in `magazine.yaml`: what an editor asks of every article, and how strictly."""

from typing import Annotated, Literal, Self

from pydantic import Field

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, Key, Model, Reader, attempt, fold, value_of
from pipeline.source.yaml_tree import Mapping, Scalar, Value
from pipeline.support.diagnostics import Severity

Level = Literal["off", "warning", "error"]
REQUIRABLE = (
    *("author", "deck", "short_title", "department", "series", "part"),
    *("games", "types", "status", "layout", "art"),
)
# Warnings that the readers and the components give. Each rule has the name of its code.
GRADED = (
    *("unknown_game", "unknown_type", "never_shown", "no_description"),
    *("dead_link", "lost_sign", "file_case", "tiny_type"),
)

_level = readers.one_of(
    *("off", "warning", "error"),
    **dict.fromkeys(("no", "false", "never", "ignore"), "off"),
    **dict.fromkeys(("yes", "true", "on", "warn"), "warning"),
)
_requirable = readers.one_of(*REQUIRABLE, authors="author", game="games")
_ending = readers.one_of(
    "jpg", "png", "tif", "webp", "gif", "bmp", "heic", "avif", jpeg="jpg", tiff="tif", heif="heic"
)
Switch = Annotated[Level, Key(_level)]


def _choices(choice: Reader[str], what: str) -> Reader[list[str]]:
    def read(value: Value, source: Source) -> list[str]:
        words = (Scalar(line, word) for word, line in readers.placed_words(value, source))
        return [found for word in words if (found := attempt(choice, word, source, what))]

    return read


class Setting(Model):
    """A house rule that has a value, whose key is the one in `required`. By default it warns."""

    level: Switch = "warning"

    @classmethod
    def read_rule(cls, value: Value, source: Source) -> Self | None:
        (key,) = cls.required
        word = fold(value.text).partition("_#")[0] if isinstance(value, Scalar) else ""
        if word in ("off", "no", "false"):
            return None
        if word in ("warning", "error"):
            hint = f'Write "{{{key}: ..., level: {word}}}".'
            raise BadValueError(f'needs its "{key}" as well as a level', hint)
        has_keys = value_of(value, "level") or value_of(value, key)
        if has_keys or (isinstance(value, Mapping) and cls is not Spellings):
            return cls.read(value, source)
        bare = cls.yaml_keys()[key].reader(value, source)
        return cls(place=source.at(value.line), **{key: bare})


class Limit(Setting):
    required = ("limit",)

    limit: Annotated[int, Key(readers.whole(1, 1_000_000))]


class Required(Setting):
    required = ("keys",)

    keys: Annotated[list[str], Key(_choices(_requirable, "required"))]


class Spellings(Setting):
    required = ("words",)

    words: Annotated[dict[str, str], Key(readers.named(readers.text, "armour: armor"))]


Limited = Annotated[Limit | None, Key(Limit.read_rule)]


class HouseRules(Model):
    photo_caption: Switch = "warning"
    photo_credit: Switch = "warning"
    min_photo_width: Limited = None
    photographs: Annotated[list[str], Key(_choices(_ending, "photographs"))] = Field(
        default_factory=lambda: ["jpg", "tif", "webp", "heic", "avif"]
    )
    unlisted_article: Switch = "warning"
    skipped_subhead: Switch = "off"
    front_matter: Annotated[Required | None, Key(Required.read_rule, "required")] = None
    min_words: Limited = None
    max_words: Limited = None
    max_title_words: Limited = None
    max_deck_words: Limited = None
    max_caption_words: Limited = None
    spellings: Annotated[Spellings | None, Key(Spellings.read_rule, "spelling")] = None

    unknown_game: Switch = "warning"
    unknown_type: Switch = "warning"
    never_shown: Switch = "warning"
    no_description: Switch = "warning"
    dead_link: Switch = "warning"
    lost_sign: Switch = "warning"
    file_case: Switch = "warning"
    tiny_type: Switch = "warning"

    def severity(self, rule: str) -> Severity | None:
        setting = getattr(self, rule)
        level: Level = setting.level if isinstance(setting, Setting) else setting or "off"
        return None if level == "off" else level

    @property
    def grades(self) -> dict[str, Severity | None]:
        return {code_of(rule): self.severity(rule) for rule in GRADED}


def code_of(rule: str) -> str:
    return rule.replace("_", "-")
