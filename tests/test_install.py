"""The wheel carries all that Hexpress needs, and works away from the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pikepdf
import pytest

from tests.measuring import measure_pdf

CHECKOUT = Path(__file__).resolve().parent.parent
SOURCES = ("pipeline", "templates", "fonts")
PAPERS = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")
LITTER = ("build/litter.pdf", ".venv/litter.py", "dist/litter.whl", "pipeline/__pycache__/litter")
WHERE = """
from pathlib import Path
from pipeline.support import resources
used = [*resources.templates(Path(), "default").values(), *resources.fonts(Path())]
print(resources.PACKAGE / "__init__.py", *used, sep="\\n")
"""


def python(*arguments, cwd, env=None):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def package(project, kind, into):
    """Calls the build backend as pip would, but with nothing to download."""
    code = f"import sys, hatchling.build as backend; print(backend.build_{kind}(sys.argv[1]))"
    return into / python("-c", code, into, cwd=project)


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the checkout, with the litter that working in one leaves."""
    root = tmp_path_factory.mktemp("project")
    for name in SOURCES:
        shutil.copytree(CHECKOUT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in PAPERS:
        shutil.copy(CHECKOUT / name, root)
    for name in LITTER:
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).touch()
    return root


@pytest.fixture(scope="module")
def wheel(project, tmp_path_factory):
    return package(project, "wheel", tmp_path_factory.mktemp("wheel"))


def test_the_wheel_holds_every_module_template_and_font_and_nothing_else(project, wheel):
    files = (path for name in SOURCES for path in (project / name).rglob("*") if path.is_file())
    names = {path.relative_to(project).as_posix() for path in files} - set(LITTER)
    wanted = {n if n.startswith("pipeline/") else f"pipeline/bundled/{n}" for n in names}
    assert {name for name in contents(wheel) if ".dist-info/" not in name} == wanted


def test_the_wheel_declares_every_licence(project, wheel):
    declared = {name.partition(".dist-info/licenses/")[2] for name in contents(wheel)} - {""}
    of_fonts = {f"fonts/licences/{path.name}" for path in (project / "fonts/licences").iterdir()}
    assert declared == {"LICENSE", "pipeline/press/icc/FOGRA39L_coated.txt", *of_fonts}


def test_every_font_has_a_licence():
    families = tuple(path.stem for path in (CHECKOUT / "fonts/licences").iterdir())
    fonts = [path.name for path in (CHECKOUT / "fonts").rglob("*.[ot]tf")]
    assert fonts
    assert [name for name in fonts if not name.startswith(families)] == []


def test_the_sdist_has_no_litter_and_makes_the_same_wheel(project, wheel, tmp_path):
    with tarfile.open(package(project, "sdist", tmp_path)) as archive:
        for member in archive:
            assert "litter" not in member.name
            path = tmp_path / "unpacked" / member.name.partition("/")[2]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    assert contents(package(tmp_path / "unpacked", "wheel", tmp_path)) == contents(wheel)


def test_an_editable_install_only_points_at_the_checkout(project, tmp_path):
    files = contents(package(project, "editable", tmp_path))
    installed = [data for name, data in files.items() if ".dist-info/" not in name]
    assert [data.decode().strip() for data in installed] == [str(project.resolve())]


def test_init_and_build_work_from_the_wheel_alone(wheel, tmp_path):
    site, magazine = tmp_path / "site", tmp_path / "magazine"
    offline = ("--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check")
    python("-m", "pip", "install", *offline, "--target", site, wheel, cwd=tmp_path)
    env = os.environ | {"PYTHONPATH": str(site)}

    found = python("-c", WHERE, cwd=tmp_path, env=env).splitlines()
    assert {Path(name).suffix for name in found} >= {".py", ".html", ".css", ".ttf"}
    assert [name for name in found if not Path(name).is_relative_to(site.resolve())] == []

    python(site / "bin" / "hexpress", "init", magazine, cwd=tmp_path, env=env)
    python(site / "bin" / "hexpress", "build", "--strict", "-j1", cwd=magazine, env=env)
    pdf = magazine / "build" / "1-1.pdf"
    measured = measure_pdf.measure(pdf, sorted(magazine.glob("issues/1-1/*.md")))
    assert [measured[key] for key in ("lost_sample", "off_page_words", "overprinted")] == [[], 0, 0]
    with pikepdf.open(pdf) as document:
        assert "The Hex Gazette" in str(document.docinfo.Title)
