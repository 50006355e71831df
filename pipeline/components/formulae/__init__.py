"""Formulae, typed in LaTeX: `:math[...]` in a sentence, and between lines of `$$`."""
