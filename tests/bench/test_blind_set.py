import shutil

from bench.apps import samples, screenshots


def test_benchmarks_leave_the_blind_set_out(screenshot, tmp_path):
    for app in ("Thunar", "Redoc"):
        (tmp_path / app).mkdir()
        for suffix in (".png", ".json"):
            shutil.copy(screenshot.with_suffix(suffix), tmp_path / app / f"one{suffix}")
    assert screenshots(tmp_path) == [tmp_path / "Thunar" / "one.png"]
    assert [sample.name for sample in samples(tmp_path)] == ["Thunar/one"]
    assert [sample.name for sample in samples(tmp_path, blind=True)] == ["Redoc/one"]
