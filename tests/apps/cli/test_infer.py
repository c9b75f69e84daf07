"""`classic infer` on one image, as it is typed."""

import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from classic import Node
from classic.apps.cli import run
from classic.formats import FORMATS, render

INFER = [sys.executable, "-m", "classic", "infer"]
CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture(autouse=True)
def shot(screenshot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.open(screenshot).crop((0, 0, 490, 240)).save("shot.png")
    return Path("shot.png")


def in_a_process(*arguments, before=(), **options):
    return subprocess.run([*before, *INFER, *arguments], **{"stdout": -1, "stderr": -1, "timeout": 120, **options})


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("form", FORMATS)
def test_it_prints_what_python_gives(form, engine, shot, capsys):
    assert run(["infer", "shot.png", "--format", form]) == 0
    assert capsys.readouterr() == (render(engine.infer(shot), form) + "\n", "")


def test_standard_input_in_any_locale(engine, shot):
    done = in_a_process("-", input=shot.read_bytes(), env={**os.environ, "PYTHONIOENCODING": "ascii", "LC_ALL": "C"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert Node.from_json(done.stdout) == engine.infer(shot)


def test_it_loads_only_the_slim_installs_packages():
    loaded = in_a_process("shot.png", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode().split()
    assert "cv2" in loaded
    assert not {"scipy", "numba", "networkx", "skimage", "optuna", "yaml", "mss", "distributed"} & set(loaded)


def test_outputs_and_pictures(capsys):
    assert run(["infer", "shot.png", "-o", "a/", "--overlay", "b/o.jpg", "--marks", "m.png", "--debug", "c"]) == 0
    assert capsys.readouterr() == ("", "")
    assert Node.load("a/shot.json").children
    pictures = [Path("b/o.jpg"), Path("m.png"), *Path("c").iterdir()]
    assert len(pictures) == 10
    assert {Image.open(path).size for path in pictures} == {(490, 240)}


def test_flags_reach_the_engine_and_the_result_says_so(capsys):
    assert run(["infer", "shot.png", "--set", "text_gap=3", "--scale", "1.25", "--ocr", "none", "--interactive"]) == 0
    root = json.loads(capsys.readouterr().out)
    assert (root["params"]["text_gap"], root["scale"], root["engines"]["reader"]) == (3, 1.25, "none")
    assert root["children"]
    assert not any(child["children"] or child["role"] == "AXStaticText" for child in root["children"])


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("gone.png", 3, "gone.png: No such file"),
        ("gone -o out --resume", 3, "gone: No such file"),
        ("empty.png", 3, "empty.png: the file is empty"),
        ("cut.png", 3, "cut.png: damaged or cut off"),
        ("notes.png", 3, "notes.png: not an image"),
        ("\x1b[2J.png", 3, r"\u001b[2J.png: No such file"),
        ("x" * 300, 3, "File name too long"),
        ("shot.png --max-pixels 9", 3, "shot.png: 490x240 is over the limit of 9 pixels"),
        ("nothing -o out", 3, "nothing: no images in this folder"),
        ("", 2, "give one IMAGE, or --screen"),
        ("nothing", 2, "nothing is a folder: it needs -o FOLDER"),
        ("shot.png --resume", 2, "are for a folder"),
        ("shot.png --formt tree", 2, "--formt"),
        ("shot.png --format xml", 2, "'xml' is not one of"),
        ("shot.png --set text_gp=1", 2, 'did you mean "text_gap"'),
        ("shot.png --set text_gap=nan", 2, "text_gap must be a number from"),
        ("shot.png --set text_gap", 2, '"text_gap" is not KEY=NUMBER'),
        ("shot.png --scale 0", 2, "scale must be from"),
        ("shot.png --ocr buildin", 2, 'unknown reader "buildin"'),
        ("shot.png --rules papr", 2, 'did you mean "paper"'),
        ("shot.png --params gone.toml", 2, "gone.toml: No such file"),
        ("shot.png --app Nonesuch", 2, 'unknown app profile "Nonesuch"'),
        ("--region 1,2,3", 2, "X,Y,WIDTH,HEIGHT"),
        ("shot.png --overlay out.txt", 2, "out.txt: no picture can be saved"),
        ("shot.png --overlay shot.png", 2, "shot.png is an input"),
        ("shot.png -o link.png", 2, "link.png is an input"),
        ("shot.png --params mine.toml -o mine.toml", 2, "mine.toml is an input"),
        ("shot.png --overlay a.png --marks a.png", 2, "a.png is named for two outputs"),
        ("shot.png -o .", 2, "shot.json lies beside a screenshot"),
        ("shot.png -o notes.png/out.json", 4, "out.json: cannot be written: Not a directory"),
        ("shot.png --detector nowhere:Mine", 5, '"nowhere:Mine" cannot be loaded'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_line_and_changes_nothing(arguments, status, message, shot, screenshot, capfd):
    Path("empty.png").touch()
    Path("mine.toml").touch()
    Path("nothing").mkdir()
    Path("cut.png").write_bytes(shot.read_bytes()[:3000])
    Path("notes.png").write_text("not a picture")
    Path("link.png").symlink_to("shot.png")
    shutil.copy(screenshot.with_suffix(".json"), "shot.json")
    before = files()
    assert run(["infer", *arguments.split()]) == status
    out, err = capfd.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert files() == before


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = in_a_process("shot.png", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_standard_output_on_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        done = in_a_process("shot.png", stdout=full)
    assert done.returncode == 4
    assert done.stderr == b"classic: standard output cannot be written: No space left on device\n"


def test_a_write_that_fails_halfway_keeps_the_earlier_result():
    Path("out.json").write_text("earlier")
    before = files()
    done = in_a_process(
        "shot.png",
        *("-o", "out.json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, done.stderr) == (4, b"classic: out.json: cannot be written: File too large\n")
    assert files() == before


@pytest.mark.skipif(os.geteuid() == 0 and not shutil.which("setpriv"), reason="root needs setpriv to obey permissions")
def test_a_read_only_folder():
    Path("out").mkdir(mode=0o555)
    as_anyone = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    done = in_a_process("shot.png", "-o", "out", before=as_anyone)
    assert (done.returncode, done.stderr) == (4, b"classic: out/shot.json: cannot be written: Permission denied\n")


def test_a_private_result_stays_private_when_it_is_replaced():
    Path("out.json").touch(mode=0o600)
    assert run(["infer", "shot.png", "-o", "out.json"]) == 0
    assert Path("out.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(("name", "said"), [("all-black", "all black"), ("truncated", "truncated")])
def test_no_result_is_silently_empty_or_cut_short(name, said, form, caplog):
    assert run(["infer", str(CASES / f"{name}.png"), "--format", form]) == 0
    assert f"{name}.png: the tree is" in caplog.text
    assert said in caplog.text.rpartition(".png")[2]


def test_a_blank_image_says_so_on_standard_error(tmp_path):
    Image.new("RGB", (200, 100), "white").save(tmp_path / "x.png")
    done = subprocess.run([sys.executable, "-m", "classic", "infer", "x.png"], cwd=tmp_path, capture_output=True)
    assert done.stderr.decode().strip() == "classic: x.png: the tree is empty: no text or control was found"


def test_an_image_whose_alpha_is_all_zero_is_read_from_its_colours(engine):
    tree = engine.infer(CASES / "alpha-zero.png")
    assert tree.children
    assert tree == engine.infer(Image.open(CASES / "alpha-zero.png").convert("RGB"))


def test_a_pdf_is_named_as_one(tmp_path, capsys):
    Image.new("RGB", (200, 100)).save(tmp_path / "x.png", "PDF")
    assert run(["infer", str(tmp_path / "x.png")]) == 3
    assert "a PDF is a document" in capsys.readouterr().err
