"""Preflight on files that are odd, damaged or made to exhaust it; and the command."""

import json
import random
import zlib
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from pipeline.preflight.objects import DamageError, unpacked
from tests import support
from tests.preflight.support import SQUARE, Proof, text

RED = f"1 0 0 rg {SQUARE}"


@pytest.mark.parametrize(
    "content",
    [
        "% 1 0 0 rg (\n50 50 20 % more\r20\0re f",
        "/Span<</ActualText(a\\) % (1 0 0 rg) >>)/K[1 true null]/H<41>>>BDC 50 50 20 20 re f EMC",
        "BX 1 2 novelty EX Q Q q",
        "BT/F 9 Tf 50 50 Td[(a)-.5<4>]TJ()Tj ET",
    ],
)
def test_odd_but_legal_syntax_is_followed(content):
    assert Proof().codes(content) == []
    assert Proof().codes(f"{content} {RED}") == ["rgb"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("novelty", "garbled"),
        ("1 2 cm", "garbled"),
        ("/Nothing Do", "missing"),
        ("1 0 k", "does not fit"),
        ("BT (a) Tj ET", "no font"),
        ("/Loop Do", "contains itself"),
        ("/Circle cs", "defined by itself"),
        ("/Deep0 Do", "nested"),
    ],
)
def test_damage_is_reported_and_the_rest_of_the_page_is_read(content, said):
    proof = Proof().form("Loop", "/Loop Do /Loop Do")
    circle = proof.pdf.make_indirect(pikepdf.Array([pikepdf.Name.Pattern]))
    circle.append(circle)
    proof.add("ColorSpace", "Circle", circle)
    for depth in range(100):
        proof.form(f"Deep{depth}", f"/Deep{depth + 1} Do")
    damaged, rgb = proof.findings(f"{content} {RED}")
    assert (damaged.code, damaged.severity, rgb.code) == ("damaged", "error", "rgb")
    assert said in damaged.message


def test_forms_that_multiply_without_end_are_refused():
    proof = Proof().form("F30", SQUARE)
    for depth in range(30):
        proof.form(f"F{depth}", f"/F{depth + 1} Do " * 10)
    assert "too intricate" in proof.only("damaged", "/F0 Do").message
    assert proof.codes("/F27 Do") == []


def test_huge_and_broken_pictures():
    cmyk = "/ColorSpace /DeviceCMYK"
    Image.effect_noise((99, 99), 50).convert("CMYK").save(jpeg := BytesIO(), "JPEG")
    for data, size, keys, said in (
        (b"", (99999, 99999), cmyk, "too large"),
        (bytes(9), (9, 9), cmyk, "cut short"),
        (bytes(3 << 20), (9, 9), cmyk, "unreasonable"),
        (b"", (0, 9), cmyk, "no size"),
        (jpeg.getvalue()[:900], (99, 99), f"{cmyk} /Filter /DCTDecode", "corrupt"),
    ):
        assert said in Proof().picture(data, size, keys).only("damaged", "/P Do").message


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (zlib.compress(bytes(40 << 20), 1), "/Filter [/FlateDecode /FlateDecode]"),
        (b"\x81 " * (320 << 10), "/Filter [/FlateDecode /RunLengthDecode]"),
        (b"\0 ", "/Filter /FlateDecode /DecodeParms <</Predictor 12 /Columns 40000000>>"),
    ],
    ids=["flate", "run lengths", "predictor"],
)
def test_a_stream_is_not_unpacked_without_limit(data, keys):
    proof = Proof()
    proof.form("Bomb", zlib.compress(data), keys)
    assert "unreasonable" in proof.only("damaged", "/Bomb Do").message


def test_the_limit_is_lifted_afterwards():
    with pikepdf.new() as pdf:
        stream = pdf.make_stream(zlib.compress(bytes(1 << 20)), Filter=pikepdf.Name.FlateDecode)
        with pytest.raises(DamageError):
            unpacked(stream, 1000)
        assert len(stream.read_bytes()) == 1 << 20


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(data, *options, name="ad.pdf"):
        if data is not None:
            (tmp_path / name).write_bytes(data)
        return support.run("preflight", name, *options)

    return run


def test_the_command_reports_by_page(run):
    result = run(Proof(2).paint(f"{RED} /S1 MP {RED}").saved())
    assert (result.exit_code, result.stdout) == (1, "")
    lines = result.stderr.splitlines()
    assert lines[0].startswith("ad.pdf: warning: pages must number a multiple of 4")
    assert lines[2] == "ad.pdf: page 2: error: the printer takes CMYK, and a fill is in RGB"
    assert lines[3].startswith("  hint: ") and lines[4] == "1 error, 1 warning"
    result = run(None, "--printer", "RGB")
    assert (result.exit_code, result.stderr) == (0, 'No problems found for the printer "rgb".\n')


def test_strict_and_json(run):
    assert run(Proof().paint(text(2)).saved()).exit_code == 0
    result = run(None, "--strict", "--json")
    (found,) = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (found["file"], found["page"]) == ("ad.pdf", 1)
    assert (found["severity"], found["code"]) == ("error", "safe-margin")


def test_printers_come_from_the_magazine(run, magazine, monkeypatch, tmp_path):
    magazine.settings("printers:\n  newsprint: {ink_limit: 240}")
    heavy = Proof().paint(f"1 1 .5 0 k {SQUARE}").saved()
    assert "240%" in run(heavy, "--printer", "newsprint", name="magazine/ad.pdf").stderr
    assert run(heavy, "--printer", "newsprint").exit_code == 2
    monkeypatch.chdir(magazine.folder)
    outside = str(tmp_path / "ad.pdf")
    result = run(None, "--printer", "newspint", name=outside)
    assert result.exit_code == 2 and 'Did you mean "newsprint"?' in result.stderr
    magazine.settings("printers:\n  newsprint: {ink_limit: lots}")
    result = run(None, name=outside)
    assert result.exit_code == 1 and "magazine.yaml:3: error" in result.stderr


def test_files_that_cannot_be_inspected(run):
    whole = Proof().saved()
    for data, said in (
        (None, "cannot be read"),
        (b"", "not a PDF"),
        (b"%PDF-1.4\n", "beyond repair"),
        (whole[:-30], "cut short"),
        (Proof().saved(encryption=pikepdf.Encryption(user="key", owner="key")), "password"),
        (Proof(0).saved(), "no pages"),
    ):
        result = run(data)
        assert result.exit_code == 1 and said in result.stderr, said


def test_no_corruption_gives_a_traceback(run):
    proof = Proof().form("Form", text()).picture(bytes(16), (2, 2), "/ColorSpace /DeviceCMYK")
    whole = proof.paint(f"/Form Do /P Do {RED}").saved(compress_streams=False)
    chance = random.Random(6)
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(8):
            data[chance.randrange(len(data))] = chance.choice(b"0123456789/[]()<> -x\xff")
        assert run(data).exit_code == 1
