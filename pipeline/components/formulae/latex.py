"""Reads a formula's LaTeX as MathML, or says what is wrong with it.

latex2mathml does the parsing, but it accepts nearly anything, and ziamath draws only part of what
it makes. So the commands are first checked against those that are known to print rightly, and
afterwards the tree is checked for missing parts and tidied.
"""

import re
from functools import cache
from html import unescape
from unicodedata import category, normalize
from xml.etree.ElementTree import Element

from latex2mathml import commands, symbols_parser
from latex2mathml.converter import MOVABLE_LIMIT_TEXTS, convert_to_element

from pipeline.support.diagnostics import did_you_mean

LONGEST = 2000  # characters
DEEPEST = 12  # groups within groups
MOST_WORK = 12_000  # see `_work`

_STRUCTURES = r"""
    frac dfrac tfrac cfrac binom dbinom tbinom over choose atop sqrt left right middle substack
    big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr limits nolimits not
    hat widehat bar overline underline tilde widetilde vec dot ddot dddot acute grave breve check
    overrightarrow overleftarrow overbrace underbrace overset underset stackrel boxed phantom
    mathrm mathit mathbf mathsf mathtt mathcal mathscr mathbb mathfrak boldsymbol rm bf it
    displaystyle textstyle quad qquad enspace thinspace mod bmod pmod lim max min sup inf
"""
_SYNONYMS = {
    "%": r"\%",  # in LaTeX it would start a comment, and lose the rest
    r"\nonumber": "",
    r"\notag": "",
    r"\bm": r"\boldsymbol",
    r"\cfrac": r"\dfrac",
    r"\degree": "°",
    r"\implies": r"\Longrightarrow",
    r"\iff": r"\Longleftrightarrow",
}
_ENVIRONMENTS = {
    **{f"{kind}matrix": f"{kind}matrix" for kind in ("", "p", "b", "B", "v", "V", "small")},
    **dict.fromkeys(("aligned", "align", "align*", "split"), "align*"),
    **dict.fromkeys(("gathered", "gather", "gather*", "equation", "equation*"), "matrix"),
    "cases": "cases",
    "array": "array",
}
_TOKEN = re.compile(
    r"""\\(?P<style>text(?:rm|bf|it)?|mbox|operatorname\*?|tag)\s*+
        \{(?P<words>(?>[^\\{}]|\\[^A-Za-z])*+)\}
    | \\(?P<end>begin|end)\s*+\{(?P<environment>[^{}]*+)\}(?P<ruled>\{[lcr ]*\|)?
    | \\[A-Za-z]+ | \\?.""",
    re.VERBOSE | re.DOTALL,
)
_PARTS = {
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
_LEAVES = ("mi", "mn", "mo", "mtext")
_ORDINARY = "∞∂∇∅"  # signs that stand for a thing, and so have no space round them
_ACCENTS = {"^": "\u0302", "~": "\u0303"}  # the font can stretch only the combining forms
_UNSTRETCHED = frozenset("↑↓⟨⟩⌊⌋⌈⌉")  # but for \left and \right
_HINT = r"Write it in LaTeX, as in \frac{1}{6}, x^{2} or \sqrt{n}."


class FormulaError(Exception):
    def __init__(self, message: str, hint: str = _HINT, at: int = 0) -> None:
        """`at` is the fault's offset in the LaTeX."""
        self.message, self.hint, self.at = message, hint, at


def read(latex: str, displayed: bool) -> Element:
    """The formula as a MathML row."""
    if len(latex) > LONGEST:
        raise FormulaError(f"it is longer than {LONGEST:,} characters", "Split it into several.")
    checked, texts = _checked(normalize("NFC", latex))
    try:
        (row,) = convert_to_element(checked, display="block" if displayed else "inline")
    except Exception as error:  # it has many of its own, and lets others through
        twice = type(error).__name__.startswith("Double")
        fault = "it has two ^ or two _ on one thing" if twice else "a part of it is missing"
        raise FormulaError(fault, "Use braces, as in {x^2}^3." if twice else _HINT) from error
    _tidy(row, texts)
    _space(row, displayed)
    if _work(row) > MOST_WORK:
        raise FormulaError("it has too many parts within parts", "Split it into several.")
    return row


@cache
def _known() -> frozenset[str]:
    symbols = (
        name
        for name in symbols_parser.SYMBOLS or {}
        if name[1:].isalpha() and name not in commands.CONVERSION_MAP
    )
    structures = (f"\\{name}" for name in (*_STRUCTURES.split(), *"\\ ,:;!{}|%#$&_"))
    return frozenset((*symbols, *structures, *commands.FUNCTIONS, *MOVABLE_LIMIT_TEXTS))


def _checked(latex: str) -> tuple[str, list[tuple[str, str]]]:
    """The LaTeX as latex2mathml needs it, and its texts, each of which a number stands for."""
    symbols_parser.convert_symbol("")  # loads the table
    tokens: list[str] = []
    texts: list[tuple[str, str]] = []
    opened: list[tuple[str, str, int]] = []  # as typed, what closes it, and where
    for found in _TOKEN.finditer(latex):
        token, at = re.sub(r"\s", " ", found[0]), found.start()
        if found["style"]:
            texts.append((found["style"], re.sub(r"\\(.)", r"\1", re.sub(r"\s+", " ", found[2]))))
            token = r"\qquad" * (found["style"] == "tag") + rf"\text{{{len(texts) - 1}}}"
        elif found["end"]:
            token = _environment(found)
        elif token in _SYNONYMS:
            token = _SYNONYMS[token] + " "
        elif token[0] == "\\" and token not in _known():
            raise _unknown(token, at)
        elif category(token[0]) == "Cc" or (found[0] == "\t" and latex[at + 1 : at + 2].islower()):
            hint = "In front matter, put it in single quotes: double ones change a backslash."
            raise FormulaError("it has a tab or an invisible character", hint, at)
        elif token == "$":
            raise FormulaError('it has a "$"', r"Take it out, or write \$ for a dollar.", at)
        elif token == "&" and not (opened and opened[-1][0].startswith(r"\begin")):
            hint = r"Write \& to print one, or put the lines in \begin{aligned} ... \end{aligned}."
            raise FormulaError('it has a "&" outside a matrix', hint, at)
        _pair(found, opened)
        tokens.append(token)
    if opened:
        typed, closing, at = opened[-1]
        raise FormulaError(f'a "{typed}" is never closed', f'Add its "{closing}".', at)
    return "".join(tokens), texts


def _unknown(command: str, at: int) -> FormulaError:
    if command in (r"\text", r"\textrm", r"\textbf", r"\textit", r"\mbox", r"\operatorname"):
        hint = rf"Write {command}{{some words}}, with no braces or commands among them."
        return FormulaError(f"the words of {command} cannot be read", hint, at)
    hint = did_you_mean(command, _known(), "The manual lists what a formula may hold.")
    return FormulaError(f"there is no command {command[:40]}", hint, at)


def _environment(found: re.Match[str]) -> str:
    name = found["environment"].strip()
    if name not in _ENVIRONMENTS:
        hint = did_you_mean(name, _ENVIRONMENTS, "Use matrix, pmatrix, cases, array or aligned.")
        raise FormulaError(f'there is no environment "{name[:40]}"', hint, found.start())
    if found["ruled"]:
        hint = "Take out the |, or make it a table."
        raise FormulaError("an array cannot have rules", hint, found.start())
    return rf"\{found['end']}{{{_ENVIRONMENTS[name]}}}"


def _pair(found: re.Match[str], opened: list[tuple[str, str, int]]) -> None:
    """Follow a token that opens or closes a group."""
    token = rf"\{found['end']}{{{found['environment'].strip()}}}" if found["end"] else found[0]
    if token in ("{", r"\left") or found["end"] == "begin":
        closing = {"{": "}", r"\left": r"\right"}.get(token, token.replace("begin", "end", 1))
        opened.append((token, closing, found.start()))
        if len(opened) > DEEPEST:
            hint = "Split it into several."
            raise FormulaError(f"it nests more than {DEEPEST} deep", hint, found.start())
    elif token in ("}", r"\right") or found["end"]:
        if not opened:
            hint = "Take it out, or add its opening."
            raise FormulaError(f'a "{token}" closes nothing', hint, found.start())
        typed, closing, at = opened.pop()
        if token != closing:
            raise FormulaError(f'a "{typed}" is never closed', f'Add its "{closing}".', at)


def _tidy(element: Element, texts: list[tuple[str, str]], depth: int = 0) -> None:
    """Check and mend a part of the tree, from its leaves up."""
    if depth > 4 * DEEPEST:  # commands can nest with no braces
        raise FormulaError(f"it nests more than {DEEPEST} deep", "Split it into several.")
    if element.tag in _LEAVES:
        return _tidy_leaf(element, texts)
    if element.tag in _PARTS:
        _group_brackets(element)
    if len(element) != _PARTS.get(element.tag, len(element)) or (
        element.tag == "mfrac" and not all(len(part) or part.text for part in element)
    ):
        raise FormulaError("a part of it is missing")
    if element.tag not in _PARTS:
        element[:] = _with_negations(list(element))
    for index, child in enumerate(element):
        _tidy(child, texts, depth + 1)
        if child.tag == "mrow" and len(child) == 1 and child[0].tag != "mo" and not child.attrib:
            element[index] = child[0]
    if element.tag == "mover" and element[1].text in _ACCENTS:
        is_wide = element[1].get("stretchy") != "false"
        element[1].text = (
            _ACCENTS[element[1].text] if is_wide else element[1].text.replace("^", "ˆ")
        )
    elif element.tag not in _PARTS:
        element[:] = _with_whole_numbers(list(element))
    if element.tag == "mstyle" and len(element) != 1:  # ziamath puts its parts in its place
        element[:] = [_row(*element)]
    return None


def _group_brackets(element: Element) -> None:
    """Make one part of a binomial or matrix and its brackets, which come as three."""
    for at in range(len(element) - 3, -1, -1):
        tags = [part.tag for part in element[at : at + 3]]
        if len(element) > _PARTS[element.tag] and tags in (
            ["mo", kind, "mo"] for kind in ("mfrac", "mtable")
        ):
            element[at : at + 3] = [_row(*element[at : at + 3])]


def _tidy_leaf(leaf: Element, texts: list[tuple[str, str]]) -> None:
    text = unescape(leaf.text or "")
    if leaf.tag == "mtext" and text.isdigit():
        style, text = texts[int(text)]
        text = f"({text})" if style == "tag" else text.replace("-", "‐")
        leaf.tag = "mi" if style.startswith("operator") or not text else "mtext"
        variant = {"textbf": "bold", "textit": "italic"}.get(style, "normal")
        leaf.set("mathvariant", leaf.get("mathvariant", variant))
    elif text.startswith("\\") and text[1:]:
        raise FormulaError(f"{text[:40]} cannot stand where it does")
    elif len(text) == 1 and category(text) == "Sm" and leaf.tag != "mtext":
        leaf.tag = "mi" if text in _ORDINARY else "mo"
    leaf.text = text


def _space(row: Element, displayed: bool) -> None:
    """Give the spaces and sizes that TeX would, where ziamath's own are wrong."""
    for part in row.iter():
        if part.tag in ("mrow", "mtd") and not len(part):
            part.append(Element("mspace", width="0"))  # or it would be measured as vast
        elif part.tag == "mtable":
            is_aligned = part.get("columnspacing", "").startswith("0em")
            part.set("columnspacing", "0em 0.6em" if is_aligned else "0.6em")
            part.set("rowspacing", "0.4em" if displayed else "0.15em")
        elif part.tag in ("munder", "mover", "munderover"):
            for sign in (sign for limit in part[1:] for sign in limit.iter("mo")):
                sign.attrib |= {"lspace": "0", "rspace": "0"}
        elif part.tag in ("msub", "msup") and len(part[0].text or "") > 1 and part[0].tag == "mi":
            part[1] = _row(part[1], Element("mspace", width="0.15em"))  # as after log₂
        elif part.text in ("×", "mod") and "lspace" not in part.attrib:
            part.attrib |= {"lspace": "0.17em", "rspace": "0.17em"}
        elif part.text in ("∑", "∏") and not displayed:
            part.set("scriptlevel", "1")
        elif part.text in _UNSTRETCHED and not part.get("fence"):
            part.set("stretchy", "false")
        if part.get("minsize") == "2.047em" and not part.get("fence"):  # round a \binom
            part.attrib |= dict.fromkeys(("minsize", "maxsize"), "1.4em" if displayed else "0.8em")


def _row(*parts: Element) -> Element:
    row = Element("mrow")
    row.extend(parts)
    return row


def _with_negations(row: list[Element]) -> list[Element]:
    r"""Join each \not to the sign after it, as the one character that the font has for both."""
    joined: list[Element] = []
    for part in row:
        if joined and joined[-1].tag == "mpadded" and joined[-1].findtext("mtext") == "&#x029F8;":
            joined.pop()
            part.text = normalize("NFC", unescape(part.text or "") + "\u0338")
            if len(part.text) != 1 or len(part):
                raise FormulaError(r"\not cannot cross out what follows it", r"Try \neq or \notin.")
        joined.append(part)
    return joined


def _with_whole_numbers(row: list[Element]) -> list[Element]:
    """Make one number of 1,000 or 2{,}5, which would otherwise be spaced as a list."""
    joined: list[Element] = []
    for part in row:
        if part.tag == "mn" and joined[1:] and joined[-2].tag == "mn":
            comma, digits = joined[-1], part.text or ""
            is_thousands = len(digits.partition(".")[0]) == 3
            if "".join(comma.itertext()) == "," and (comma.tag == "mrow" or is_thousands):
                part.text = f"{joined[-2].text},{digits}"
                del joined[-2:]
        joined.append(part)
    return joined


def _work(element: Element) -> int:
    """How many parts ziamath would lay out. It sets each row twice, and so all that is within."""
    passes = 2 if element.tag in ("mrow", "mtd", "msqrt", "mphantom", "menclose") else 1
    return 1 + passes * sum(map(_work, element))
