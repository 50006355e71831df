"""A program that uses WeasyPrint, Pillow and Hexpress, and prints what Hexpress changes.

usage: bystander.py MAGAZINE before|after, which is when it imports WeasyPrint itself.
"""

import ctypes.util  # noqa: F401
import json
import logging
import os
import sys
import warnings
from hashlib import sha256
from importlib import import_module
from io import BytesIO
from types import ModuleType

from PIL import Image

from pipeline import api

LIBRARIES = (
    "weasyprint",
    "pydyf",
    "tinyhtml5",
    "tinycss2",
    "cssselect2",
    "pyphen",
    "PIL",
    "ctypes",
)
PAGE = """<style>p { colour: red; text-align: justify; width: 9em }</style>
<p>The program's own page, in the system's fonts
<svg viewBox="0 0 9 9"><path d="M0 0h9v9z"/><text y="5">a</text></svg>"""


def snapshot():
    """Every name in the libraries' modules, and in their classes, tables and loggers."""
    found = {f"os.environ.{name}": value for name, value in os.environ.items()}
    found["warnings.filters"] = warnings.filters
    for title, module in list(sys.modules.items()):
        for name, value in vars(module).items() if title.split(".")[0] in LIBRARIES else ():
            if name.startswith("__") or isinstance(value, ModuleType):
                continue
            found[f"{title}.{name}"] = value
            if type(value) is dict:  # a table of functions, and not a cache
                inner = {key: item for key, item in value.items() if callable(item)}
            elif title == "weasyprint.logger" and isinstance(value, logging.Logger):
                inner = {**vars(value), "handlers": tuple(value.handlers)}
            else:  # a class of Hexpress's counts as one patch
                is_theirs = isinstance(value, type) and "pipeline" not in value.__module__
                inner = vars(value) if is_theirs else {}
            found |= {f"{title}.{name}.{key}": item for key, item in inner.items()}
    return found


def changes(before):
    """What differs now. A new name counts if it is a variable, or its value is Hexpress's."""
    return sorted(
        name
        for name, value in snapshot().items()
        if (
            value is not before[name] and value != before[name]
            if name in before
            else name.startswith("os.") or "pipeline" in str(getattr(value, "__module__", ""))
        )
    )


def own_work():
    """A PDF from WeasyPrint, what it logs, and whether Pillow loads half a photograph."""
    logged = []
    handler = logging.Handler()
    handler.emit = lambda record: logged.append(record.getMessage())
    logging.getLogger().addHandler(handler)
    pdf = import_module("weasyprint").HTML(string=PAGE).write_pdf(uncompressed_pdf=True)
    logging.getLogger().removeHandler(handler)
    Image.radial_gradient("L").save(photo := BytesIO(), "JPEG")
    try:
        loads = bool(Image.open(BytesIO(photo.getvalue()[:-500])).load())
    except OSError:
        loads = False
    return [pdf.partition(b"/Length1")[0].decode("latin-1"), logged, loads]


def main(magazine, when):
    seen = {}
    if when == "before":
        seen["own work before"] = own_work()
        logging.getLogger("weasyprint").disabled = True  # as `dictConfig` leaves it
    Image.init()
    api.index(magazine)  # some other libraries add warning filters as they are imported
    import_module("pipeline.builder.build")
    before = snapshot()

    class Finder:
        """Finds nothing, but is asked about each module before it is imported."""

        def find_spec(name, *_):
            if name == "pipeline.galley.weasy.layout":
                seen["import"] = changes(before)
                sys.settrace(watch if when == "before" else None)

    def watch(frame, *_):
        if frame.f_code is sys.modules["weasyprint.layout.page"].make_page.__code__:
            seen["take"] = changes(before)
            sys.settrace(None)

    sys.meta_path.insert(0, Finder)
    built = api.build(magazine, cache=False, draft=True)
    seen["codes"] = [found.code for found in built.problems]
    seen["pdf"] = sha256(built.data).hexdigest()
    seen["afterwards"] = changes(before)
    logging.getLogger("weasyprint").disabled = False
    seen["own work after"] = own_work()
    json.dump(seen, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
