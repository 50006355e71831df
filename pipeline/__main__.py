"""The `hexpress` command. A build in which nothing has changed ends here, with little imported."""

import os
import re
import sys
from pathlib import Path

COLOURS = re.compile(r"\x1b\[[\d;]*m")


def main() -> None:
    receipt, arguments = None, sys.argv[1:]
    if arguments[:1] == ["build"]:
        from pipeline.receipts import Receipt, magazine_of

        # A wrong guess at the magazine costs only time: the build then signs no receipt.
        paths = (word for word in arguments[1:] if os.path.lexists(word) and word[-4:] != ".pdf")
        if root := magazine_of(Path(next(paths, "."))):
            receipt = Receipt(root, repr((arguments, Path.cwd())))
        if receipt and (said := "\n".join(receipt.earlier() or ())):
            print(said if sys.stderr.isatty() else COLOURS.sub("", said), file=sys.stderr)
            return
    from pipeline import cli

    cli.main(receipt)


if __name__ == "__main__":
    main()
