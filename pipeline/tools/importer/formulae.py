"""Writes a formula in the house's form, once it is sure that a build can print it."""

import re

from pipeline.source.context import excerpt
from pipeline.source.markdown.block_rules import is_formula
from pipeline.source.markdown.inline_rules import FORMULA
from pipeline.tools.importer.document import ImportedDocument

LARGEST = 36  # ems of a part that cannot be divided, which a narrow column can just hold


def house_formula(latex: str, displayed: bool, document: ImportedDocument) -> str | None:
    """The Markdown for some LaTeX. None, with a remark, if it should be left as code."""
    from pipeline.components.formulae import drawing
    from pipeline.components.formulae.latex import FormulaError, read

    latex = re.sub(r"\\label\{[^{}]*\}", "", latex).strip()
    try:
        for line in drawing.lines_of(read(latex, displayed)):
            for part in drawing.divided(line, drawing.RELATIONS | drawing.OPERATIONS, after=False):
                drawn = drawing.draw(part, displayed)
                if max(drawn.width, drawn.rise + drawn.drop) > LARGEST:
                    raise FormulaError("it is too large for a column")
    except FormulaError as error:
        document.check(f'the formula "{excerpt(latex)}", left as code: {error.message}')
        return None
    if displayed:
        latex = "\n".join(filter(None, map(str.strip, latex.split("\n"))))
        return f"$$\n{latex}\n$$" if is_formula(latex) else f"$$\n\\displaystyle {latex}\n$$"
    latex = " ".join(latex.split())
    if not re.fullmatch(FORMULA, f":math[{latex}]"):
        latex = latex.replace("[", r"\lbrack ").replace("]", r"\rbrack ")
        latex = latex.replace("(", r"\lparen ").replace(")", r"\rparen ")  # as in an interval
    return f":math[{latex}]"
