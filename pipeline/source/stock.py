"""Whether a back issue can still be had, in the words that people use for it."""

from typing import Literal

from pipeline.source import readers

Stock = Literal["in", "out", "reprint"]
STOCK: dict[str, Stock] = {
    **dict.fromkeys(("in", "in_stock", "yes", "true"), "in"),
    **dict.fromkeys(("out", "out_of_stock", "sold_out", "out_of_print", "no", "false"), "out"),
    **dict.fromkeys(("reprint", "reprinted"), "reprint"),
}
read_stock = readers.one_of("in", "out", "reprint", **STOCK)
