"""Where templates and fonts are found, in a checkout and in an installed wheel alike."""

import os
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
DEFAULT_THEME = "default"
MAGAZINE = "issues/magazine.yaml"


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


def inside(root: Path, path: Path) -> bool:
    """Whether `path` is a plain file within `root`, once symbolic links are followed."""
    try:
        return path.resolve().is_relative_to(root.resolve()) and path.is_file()
    except (OSError, RuntimeError, ValueError):
        return False


def magazine_above(path: Path) -> Path | None:
    """The nearest folder at or above an absolute path that is a magazine's."""
    return next((at for at in (path, *path.parents) if os.path.lexists(at / MAGAZINE)), None)


def themes(root: Path) -> list[str]:
    folders = (base / "templates" / "themes" for base in (BUNDLED, root))
    found = {path.name for folder in folders for path in folder.glob("*") if path.is_dir()}
    return [DEFAULT_THEME, *sorted(found)]


def _layers(root: Path, theme: str) -> list[tuple[Path, Path]]:
    layers = [(BUNDLED, ""), (BUNDLED, f"themes/{theme}"), (root, f"themes/{theme}"), (root, "")]
    own = root.resolve() != BUNDLED
    return [(base, base / "templates" / part) for base, part in layers[: 4 if own else 2]]


def layers_of(name: str, root: Path, theme: str) -> list[Path]:
    """Every file of this name among the templates, the one that wins last."""
    return [folder / name for base, folder in _layers(root, theme) if inside(base, folder / name)]


def templates(root: Path, theme: str) -> dict[str, Path]:
    """Every template by name, built-in names first.

    A theme's file wins over the built-in one, and the magazine's over both.
    """
    found: dict[str, Path] = {}
    for base, folder in _layers(root, theme):
        for name, path in _files(base, folder):
            if not name.startswith("themes/"):
                found[name] = path
    return found


def _files(base: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """Those within `base`, with their paths from `folder`, in order."""
    try:
        within = folder.resolve().is_relative_to(base.resolve())
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except (OSError, RuntimeError):
        return
    for entry in entries:
        path = folder / entry.name
        if entry.is_dir(follow_symlinks=False):
            yield from ((f"{entry.name}/{name}", inner) for name, inner in _files(base, path))
        elif (within and entry.is_file(follow_symlinks=False)) or inside(base, path):
            yield entry.name, path


def stylesheets(templates: dict[str, Path]) -> dict[str, Path]:
    """Those for print, in cascade order, by their paths from the magazine's folder."""
    return {
        f"templates/{name}": path
        for name, path in templates.items()
        if name.endswith(".css") and not name.startswith("web/")
    }


def fonts(root: Path) -> list[Path]:
    """The bundled faces and the magazine's own, which replace those of the same file name."""
    found = {
        path.name: path
        for base in (BUNDLED, root)
        for _, path in _files(base, base / "fonts")
        if path.suffix.lower() in (".ttf", ".otf")
    }
    return list(found.values())


def shown(root: Path, path: Path) -> str:
    """The name by which messages know a template or a font."""
    return path.relative_to(root if path.is_relative_to(root) else BUNDLED).as_posix()
