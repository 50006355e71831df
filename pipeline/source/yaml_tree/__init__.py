"""YAML as a tree whose scalars are the text that was typed, each with its line."""

from pipeline.source.yaml_tree.compose import parse_yaml, report_twice
from pipeline.source.yaml_tree.nodes import Mapping, Scalar, Sequence, Value

__all__ = ["Mapping", "Scalar", "Sequence", "Value", "parse_yaml", "report_twice"]
