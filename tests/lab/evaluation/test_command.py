import csv
import io
import json
import shutil
import threading
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from classic.formats import render
from classic.lab.evaluation.glossary import MEANINGS
from classic.lab.evaluation.summary import CLASS_FIGURES, FIGURES
from tests.lab.evaluation.builders import classic, evaluated, node, save, window

STORED = Path(__file__).parents[2] / "stored"
A, B = node("Button", 0, 0, name="Save", text="Save"), node("Button", 100, 0, name="Print")
HOSTILE = '=1+1 <img src=x onerror="x">|\\input{a}_%&\x1b[2J'


@pytest.fixture
def scored(tmp_path):
    """Arguments for a set of three screens: one perfect, one with half of its buttons found, one with none."""
    for name, app, found in (("a", "One", [A, B]), ("b", "One", [A]), ("c", "Two", [])):
        save(tmp_path / "true" / f"{name}.json", window(A, B, app=app), image=(400, 200))
        save(tmp_path / "found" / f"{name}.json", window(*found))
    return tmp_path / "true", "--predictions", tmp_path / "found"


def test_figures_are_means_over_screens_and_detection_is_pooled(scored, capsys):
    rows = evaluated(capsys, *scored, "--by", "app")
    assert {key: (row["screens"], row["element"]) for key, row in rows.items()} == {
        "One": (2, 83.3),
        "Two": (1, 0),
        "all": (3, 55.6),
    }
    total = rows["all"]
    assert (total["localisation_precision"], total["localisation_recall"], total["class_f1"]) == (100, 50, 66.7)
    assert (total["confusion"]["AXButton"]["AXButton"], total["confusion"]["AXButton"]["none"]) == (3, 3)
    assert (total["icon"], total["cases"]["icon"]) == (33.3, 3)
    assert rows["One"]["intervals"]["element"] == [66.7, 100]
    assert rows["Two"]["intervals"] == {}
    assert [total[name] for name in ("group", "label", "state", "task", "seconds")] == [None] * 5


def test_the_first_releases_results_keep_their_keys_and_values(scored, capsys):
    stored, now = json.loads((STORED / "eval-v1.json").read_text())["all"], evaluated(capsys, *scored)["all"]
    now["intervals"] = {key: now["intervals"][key] for key in stored["intervals"]}
    assert {key: now[key] for key in stored} == stored


def test_graph_edit_distance_is_there_on_request(tmp_path, capsys):
    true, found = save(tmp_path / "true/a.json", window(A, B)), save(tmp_path / "found/a.json", window(A))
    total = evaluated(capsys, true, "--predictions", found.parent, "--ged")["all"]
    assert (total["paper_ged"], total["paper_ged_late"]) == (2, 0)


def test_the_engine_scores_the_same_in_one_process_in_two_and_from_its_stored_trees(screens, tmp_path, capsys):
    data, flags = screens / "Thunar", ("--set", "control_padding=3")
    assert classic(capsys, "infer", data, "-o", tmp_path, *flags)[0] == 0
    results = [
        evaluated(capsys, data, *more)["all"] for more in (flags, (*flags, "-j", 2), ("--predictions", tmp_path))
    ]
    assert results[0]["click"] > 70
    assert results[0]["seconds"] > 0
    assert results[0]["made_with"]["params"]["control_padding"] == 3
    first, *others = ({**result, "seconds": None} for result in results)
    assert others == [first, first]


@pytest.mark.parametrize("form", ["screen2ax", "macapptree"])
def test_other_forms_of_a_retina_tree_are_read_back(screens, engine, tmp_path, capsys, form):
    image = screens / "Galculator" / "basic-light-2x.png"
    root, scores = engine.infer(image), []
    for each in ("json", form):
        (tmp_path / f"{image.stem}.json").write_text(render(root, each), "utf-8")
        total = evaluated(capsys, image.parent, "--predictions", tmp_path)["all"]
        scores.append([total[name] for name in ("element", "role", "click", "group", "edge")])
    assert scores[0][0] > 50
    assert scores[1] == pytest.approx(scores[0], abs=0.2)


def test_whatever_cannot_be_read_is_named_and_counted(scored, capsys):
    true, _, found = scored
    (true / "cut.json").write_text('{"role": "AXWin')
    shutil.copy(true / "a.png", true / "lonely.png")
    (true / "._a.json").write_bytes(b"\0\5\26\7")
    (found / "b.json").write_text("[]")
    (found / "c.json").unlink()
    status, out, err = classic(capsys, "eval", *scored, "--json")
    total = json.loads(out)["all"]
    assert (status, total["screens"], total["element"]) == (3, 3, 33.3)
    assert [entry["name"] for entry in total["unreadable"]] == ["cut", "lonely"]
    assert (total["unreadable_predictions"][0]["name"], total["missing_predictions"]) == ("b", ["c"])
    assert [
        name in line for name, line in zip(("cut.json", "lonely.png", "b.json"), err.splitlines(), strict=True)
    ] == [True] * 3
    assert "Unreadable, left out: 2 (cut, lonely)" in classic(capsys, "eval", *scored)[1]


def test_a_damaged_screenshot_costs_only_its_own_sample(scored, capsys):
    (scored[0] / "b.png").write_bytes(b"no image")
    status, out, err = classic(capsys, "eval", scored[0], "--json")
    assert (status, json.loads(out)["all"]["screens"]) == (3, 2)
    assert "b.png: not an image" in err


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--rules", "paper"], 2, "--rules sets up the engine"),
        (["--report", "a.json"], 2, "must end in .html"),
        (["--split", "val"], 3, "has no splits"),
        (["--judge", "gpt"], 2, "expected llm:MODEL"),
        (["--flat"], 2, "needs --chooser"),
    ],
)
def test_flags_that_make_no_sense_are_refused(scored, capsys, flags, status, message):
    outcome = classic(capsys, "eval", *scored, *flags)
    assert outcome[:2] == (status, "")
    assert message in outcome[2]


def test_a_table_names_how_its_trees_were_made(scored, capsys):
    for form in ("text", "markdown", "latex", "csv"):
        out = classic(capsys, "eval", scored[0] / "a.json", "--rules", "paper", "--ocr", "none", "--format", form)[1]
        assert all(word in out for word in ("version", "paper", "reader", "none", "1.25")), form


@pytest.fixture
def hostile(tmp_path):
    name = HOSTILE.replace("\\", "")
    save(tmp_path / "true" / f"{name}.json", window(A, app=HOSTILE), image=(400, 200))
    save(tmp_path / "found" / f"{name}.json", window(A, B, rules="</p><script>\n\\end{document}"))
    return "eval", tmp_path / "true", "--predictions", tmp_path / "found", "--by", "app"


def test_names_stay_text_in_every_table(hostile, capsys):
    outputs = {form: classic(capsys, *hostile, "--format", form)[1] for form in ("text", "markdown", "latex", "csv")}
    assert not any("\x1b" in out for out in outputs.values())
    assert r'| =1+1 \<img src=x onerror="x"\>\|\\input{a}\_%\&' in outputs["markdown"]
    assert r"\textbar{}\textbackslash{}input\{a\}\_\%\&" in outputs["latex"]
    assert r"\end{document}" not in outputs["latex"]
    first, total = csv.DictReader(io.StringIO(outputs["csv"]))
    assert first["app"].startswith("'=1+1 <img")
    assert (total["element"], total["group"], total["classes.AXButton.precision"]) == ("66.7", "", "50.0")


def test_the_report_holds_its_pictures_and_nothing_from_a_name(hostile, tmp_path, capsys):
    assert classic(capsys, *hostile, "--report", tmp_path / "out.html")[0] == 0
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, pairs: tags.append((tag, dict(pairs))), texts.append
    parser.feed((tmp_path / "out.html").read_text("utf-8"))
    assert [attributes["href"][:15] for tag, attributes in tags if tag == "image"] == ["data:image/jpeg"]
    assert not any(tag == "script" or "onerror" in attributes for tag, attributes in tags)
    assert {"hits: 1", "misses: 0", "false alarms: 1"} <= set(texts)
    assert any(text.startswith('=1+1 <img src=x onerror="x">') for text in texts)


def test_the_report_ranks_screens_and_labels_every_kind_of_error(tmp_path, capsys):
    ticked, far = node("CheckBox", 0, 50, value=1), node("Button", 100, 50, 80, 20)
    pair = node("Group", 0, 0, 200, 30, node("Button", 0, 0), node("TextField", 100, 0))
    wrong = node("Button", 0, 0), node("Button", 100, 0), ticked | {"value": 0}, far | {"bbox": [100, 50, 30, 20]}
    for name, found in (("good", (pair, ticked, far)), ("poor", wrong)):
        save(tmp_path / f"true/{name}.json", window(pair, ticked, far), image=(400, 200))
        save(tmp_path / f"found/{name}.json", window(*found))
    classic(capsys, "eval", tmp_path / "true", "--predictions", tmp_path / "found", "--report", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert page.index('href="#screen-0">poor<') < page.index('href="#screen-1">good<')
    for label in ("Button, not TextField", "should be on", "IoU 0.38", "missed group"):
        assert f">{label}</text>" in page
    assert "<dt>element</dt>" in page
    assert MEANINGS.keys() >= {*FIGURES, *CLASS_FIGURES}


def test_icons_are_scored_against_always_guessing_the_commonest_meaning(tmp_path, capsys):
    true = ["ICON_X:CLOSE", "ICON_X:CLOSE", "ICON_X:DELETE_TEXT", "ICON_PHONE:OTHER", "ICON_PLUS:ADD_ITEM", "ICON_STAR"]
    said = ["ICON_X:CLOSE", "ICON_X:CLOSE", "ICON_X:DELETE_TEXT", "ICON_CALL", None]
    icons = [{"bbox": [50 * x + 12, 2, 16, 16], "label": label} for x, label in enumerate(true)]
    data = save(tmp_path / "true/a.json", {"icons": icons})
    found = save(tmp_path / "found/a.json", window(*(node("Button", 50 * x, 0, icon=i) for x, i in enumerate(said))))
    total = evaluated(capsys, data, "--predictions", found.parent)["all"]
    assert [total[f"icon_{name}"] for name in ("found", "shape", "meaning", "commonest")] == [83.3, 66.7, 80, 60]
    assert (total["cases"]["icon_shape"], total["cases"]["icon_meaning"], total["element"]) == (6, 5, None)


@pytest.fixture
def tasks(scored, tmp_path):
    commands = (("a", "save", A), ("a", "print", B), ("a", "print", A), ("c", "save", A))
    lines = [
        {"image": f"true/{name}.png", "command": words, "bbox": target["bbox"]} for name, words, target in commands
    ]
    (tmp_path / "tasks.jsonl").write_text("\r\n".join(map(json.dumps, lines)) + "\r\n", "utf-8-sig")
    shutil.copytree(tmp_path / "found", tmp_path / "answers/true")
    return tmp_path / "tasks.jsonl", "--predictions", tmp_path / "answers"


def test_a_command_succeeds_when_the_first_answer_is_in_its_target(tasks, capsys):
    total = evaluated(capsys, *tasks)["all"]
    assert (total["screens"], total["task"], total["cases"], total["intervals"]) == (
        2,
        50,
        {"task": 4},
        {"task": [0, 66.7]},
    )


@pytest.fixture
def model(monkeypatch):
    """A local endpoint; the test sets `reply`, and reads `prompts`."""

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.prompts.append(request["messages"][0]["content"])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": server.reply}}]}).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Model) as server:
        server.prompts = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        yield server
        server.shutdown()


def test_a_language_model_can_choose(tasks, model, capsys):
    shutil.copy(tasks[2] / "true/a.json", tasks[2] / "true/c.json")
    model.reply = "1"  # the first leaf, which three of the four commands aim at
    assert evaluated(capsys, *tasks, "--chooser", "llm:tiny", "--flat")["all"]["task"] == 75
    assert len(model.prompts) == 4


def test_a_language_model_can_judge_captions(scored, model, capsys):
    model.reply = "Yes."
    total = evaluated(capsys, *scored, "--judge", "llm:tiny")["all"]
    assert (total["caption_verdict"], total["cases"]["caption_verdict"]) == (33.3, 3)
    assert len(model.prompts) == 1  # an icon that was not found needs no opinion
    model.reply = "Perhaps"
    status, _, err = classic(capsys, "eval", *scored, "--judge", "llm:tiny")
    assert status == 5
    assert "llm:tiny" in err
    assert "yes or no" in err
