"""The `hexpress` command. A build in which nothing has changed ends here, with little imported."""

import gc
import io
import os
import re
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from pipeline.support.interpreter import with_headroom

COLOURS = re.compile(r"\x1b\[[\d;]*m")
NO_EARLY_POOL = re.compile("-[jh]|--jobs|--help")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would write to a file or a pipe in its code page, which lacks most letters,
        # and would give each line of a CSV file a second carriage return.
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="")
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:  # before the command had begun
        sys.exit(130)


@with_headroom
def _run(arguments: list[str]) -> None:
    cache = None
    if arguments[:1] != ["preview"]:
        # Nearly all that a command makes is needed to its end, so collections would find little.
        gc.set_threshold(700_000, 10, 10)
    if arguments[:1] == ["build"]:
        from pipeline.caching.build_cache import BuildCache
        from pipeline.support.files import leftovers
        from pipeline.support.resources import magazine_above

        # A wrong guess at the magazine does no harm: an entry holds all that its build read.
        paths = (word for word in arguments[1:] if os.path.lexists(word) and word[-4:] != ".pdf")
        root = magazine_above(Path(os.path.realpath(next(paths, "."))))
        if root and not leftovers(root):  # the command itself clears those up
            meant = [os.path.realpath(word) for word in arguments]  # a link may have been moved
            cache = BuildCache(root, (arguments, meant, Path.cwd()))
        if cache and (said := "\n".join(cache.messages())):
            print(said if sys.stderr.isatty() else COLOURS.sub("", said), file=sys.stderr)
            return
    # Pydantic would read every installed package's metadata in search of them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Pillow would ask the system for fresh memory for each photograph.
    os.environ.setdefault("PILLOW_BLOCKS_MAX", "2")
    try:
        with _pool_for(arguments) as pool:
            from pipeline import cli

            cli.main(cache, pool)
    finally:
        gc.freeze()  # or Python would search all that a build has made for garbage, and then exit


def _pool_for(arguments: list[str]) -> AbstractContextManager[object]:
    """A build's workers, which load WeasyPrint while this process loads the rest."""
    if arguments[:1] == ["build"] and not any(map(NO_EARLY_POOL.match, arguments)):
        with suppress(ImportError):  # the command will say what is missing
            from pipeline.galley import early_pool
            from pipeline.support.cores import cores

            return early_pool(cores())
    return nullcontext()


if __name__ == "__main__":
    main()
