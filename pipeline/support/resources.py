"""Where templates and fonts are found, in a checkout and in an installed wheel alike."""

from collections.abc import Iterator
from pathlib import Path

from pipeline.support import reads

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
DEFAULT_THEME = "default"
MAGAZINE = "issues/magazine.yaml"


def inside(root: Path, path: Path) -> bool:
    """Whether `path` is a plain file within `root`, once symbolic links are followed."""
    return reads.is_file(path) and reads.real_path(path).is_relative_to(reads.real_path(root))


def magazine_above(path: Path) -> Path | None:
    """The nearest folder at or above an absolute path that is a magazine's."""
    return next((at for at in (path, *path.parents) if reads.exists(at / MAGAZINE)), None)


def themes(root: Path) -> list[str]:
    folders = (base / "templates" / "themes" for base in (BUNDLED, root))
    paths = (folder / name for folder in folders for name in reads.Folder(folder).entries(True))
    found = {path.name for path in paths if reads.is_folder(path)}
    return [DEFAULT_THEME, *sorted(found)]


def layers(root: Path, theme: str) -> list[tuple[Path, Path]]:
    """The folders of templates, the one that wins last, each after the base it must stay within."""
    parts = [(BUNDLED, ""), (BUNDLED, f"themes/{theme}"), (root, f"themes/{theme}"), (root, "")]
    own = reads.real_path(root) != BUNDLED
    return [(base, base / "templates" / part) for base, part in parts[: 4 if own else 2]]


def layers_of(name: str, root: Path, theme: str) -> list[Path]:
    """Every file of this name among the templates, the one that wins last."""
    return [folder / name for base, folder in layers(root, theme) if inside(base, folder / name)]


def templates(root: Path, theme: str) -> dict[str, Path]:
    """Every template by name, built-in names first.

    A theme's file wins over the built-in one, and the magazine's over both.
    """
    found: dict[str, Path] = {}
    for base, folder in layers(root, theme):
        for name, path in files_in(base, folder):
            if not name.startswith("themes/"):
                found[name] = path
    return found


def files_in(base: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """The files under `folder` that lie within `base`, in order, with their paths from it."""
    entries = reads.Folder(folder).entries(hidden=True)
    within = entries and reads.real_path(folder).is_relative_to(reads.real_path(base))
    for entry, kind in entries.items():
        path = folder / entry
        if kind == "folder":
            yield from ((f"{entry}/{name}", inner) for name, inner in files_in(base, path))
        elif (within and kind == "file") or inside(base, path):
            yield entry, path


def stylesheets(templates: dict[str, Path]) -> dict[str, Path]:
    """The stylesheets for print, in cascade order, by their paths from the magazine's folder."""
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
        for _, path in files_in(base, base / "fonts")
        if path.suffix.lower() in (".ttf", ".otf")
    }
    return list(found.values())


def shown(root: Path, path: Path) -> str:
    """The name by which messages know a template or a font."""
    return path.relative_to(root if path.is_relative_to(root) else BUNDLED).as_posix()
