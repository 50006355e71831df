"""Reads a magazine's files into typed models that remember file and line."""

from pipeline.source.article import Article
from pipeline.source.assets import Asset
from pipeline.source.authors import Author
from pipeline.source.dates import IssueDate, parse_date
from pipeline.source.decoding import lines_of
from pipeline.source.figure import Figure
from pipeline.source.games import Game, Games
from pipeline.source.issue import Covers, Issue
from pipeline.source.job import Gap, Job
from pipeline.source.locate import find_root, root_for
from pipeline.source.magazine import Magazine, Margins, Masthead
from pipeline.source.markdown import parse_inline
from pipeline.source.prose import BlockProse, Node, Prose, plain_text
from pipeline.source.reading import read
from pipeline.source.running_order import (
    AdEntry,
    ArticleEntry,
    Entry,
    Furniture,
    InsertEntry,
    PlaceholderEntry,
)

__all__ = [
    "AdEntry",
    "Article",
    "ArticleEntry",
    "Asset",
    "Author",
    "BlockProse",
    "Covers",
    "Entry",
    "Figure",
    "Furniture",
    "Game",
    "Games",
    "Gap",
    "InsertEntry",
    "Issue",
    "IssueDate",
    "Job",
    "Magazine",
    "Margins",
    "Masthead",
    "Node",
    "PlaceholderEntry",
    "Prose",
    "find_root",
    "lines_of",
    "parse_date",
    "parse_inline",
    "plain_text",
    "read",
    "root_for",
]
