"""Writes Word's equations as a line of text, such as (a+b)/2."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from pipeline.tools.importer.document import Mark, Run, text_of

_SHIFTS: dict[str, Mark] = {"m_sup": "sup", "m_deg": "sup", "m_sub": "sub", "m_lim": "sub"}
_PARTED_BY = {"m_m": "; ", "m_mr": ", ", "m_eqArr": "; ", "m_func": " ", "m_oMathPara": "\n"}


def equation_runs(element: Element) -> list[Run]:
    if element.tag in ("m_t", "w_t"):
        return [Run(element.text or "")]
    parts = [equation_runs(child) for child in element if not child.tag.endswith("Pr")]
    match element.tag:
        case "m_f":
            return _joined([_bracketed(part) for part in parts], "/")
        case "m_rad" if parts:
            return [*_joined(parts[:-1]), Run("√"), *_bracketed(parts[-1])]
        case "m_d":
            within = _joined(parts, _sign(element, "m_sepChr", "|"))
            opening, closing = _sign(element, "m_begChr", "("), _sign(element, "m_endChr", ")")
            return [Run(opening), *within, Run(closing)]
        case "m_nary":
            return [Run(_sign(element, "m_chr", "∫")), *_joined(parts, " ")]
        case tag if tag in _SHIFTS:
            return [replace(run, marks=frozenset({_SHIFTS[tag]})) for run in _joined(parts)]
    return _joined(parts, _PARTED_BY.get(element.tag, ""))


def _sign(element: Element, name: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{name}")
    return default if found is None else found.get("m_val", default)


def _bracketed(runs: list[Run]) -> list[Run]:
    """Put brackets round runs, unless they are one number or letter, or have them already."""
    is_whole = re.fullmatch(r"[\d.]+|\w|\([^()]*\)", text_of(runs))
    return runs if is_whole else [Run("("), *runs, Run(")")]


def _joined(parts: list[list[Run]], between: str = "") -> list[Run]:
    return [run for part in parts if part for run in (Run(between), *part)][1:]
