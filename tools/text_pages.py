"""Draw pages of text with their truth, in faces that the reader was not trained on.

    python -m tools.text_pages out/pages && classic eval out/pages --by kind

Needs Chromium, and the Debian packages in tools/text-page-fonts.txt.
"""

from __future__ import annotations

import argparse
import html
import subprocess
from collections.abc import Callable
from pathlib import Path
from random import Random

from tools.browser import chromium

PROPORTIONAL = ("Sora", "Charis SIL", "Gillius ADF", "Linux Biolinum O", "Tuffy", "Linux Libertine O")
MONOSPACED = ("Fira Code", "mononoki")
WITH_CYRILLIC_AND_GREEK = ("Linux Biolinum O", "Fira Code", "Linux Libertine O")
SCALES = (1, 2, 1.5, 1.25)
THEMES = (("#fff", "#111"), ("#1e1e1e", "#ddd"), ("#f3f1ec", "#444"))
SIZE = {"width": 760, "height": 460}

ENGLISH = """about account after all allow always another apply archive balance because before between billing bridge
calendar change choose city colour company copy daily delivery different during early engine enough every family
field follow from gallery government group happen history hollow if important in include install island it journal
jump keep kitchen language library little machine million minute never notify of office only opinion order payment
people pillow policy quality question quite receive report right rolling schedule settle should simply skill small
square still story subject supply system table the thing through to today typical under until usually value village
warning weight where while window with without yellow young zero""".split()  # noqa: SIM905
RUSSIAN = """адрес время выбрать город данные день другой жизнь загрузить закрыть изменить имя каждый книга когда
люди место можно название начало общий отмена пароль письмо помощь после работа размер раздел сегодня сеть слово
список страница счёт текст только удобный участие формат хорошо цвет человек шрифт экран язык""".split()  # noqa: SIM905
GREEK = """αλλαγή ακύρωση βιβλίο γλώσσα δίκτυο διεύθυνση εικόνα εκτύπωση επιλογή εργασία ζωή ημέρα θέση ιστορικό
καλημέρα κείμενο κωδικός λίστα μέγεθος μήνυμα νερό ξανά όνομα πόλη προβολή σελίδα σήμερα σύνδεση τέλος υπηρεσία
φωτογραφία χρήστης χρώμα ψηφίο ώρα""".split()  # noqa: SIM905


def sentence(rng: Random, words: list[str] = ENGLISH) -> str:
    chosen = [word + "," * (rng.random() < 0.1) for word in rng.choices(words, k=rng.randint(4, 10))]
    return " ".join(chosen).rstrip(",").capitalize() + "."


def paragraphs(rng: Random, count: int, words: list[str] = ENGLISH) -> str:
    return "".join(f"<p>{' '.join(sentence(rng, words) for _ in range(rng.randint(2, 3)))}</p>" for _ in range(count))


def face(rng: Random, faces: tuple[str, ...], sizes: tuple[int, int], leading: tuple[float, float]) -> str:
    return f"font: {rng.randint(*sizes)}px/{rng.uniform(*leading):.2f} '{rng.choice(faces)}'"


def prose(rng: Random) -> str:
    return f'<div style="{face(rng, PROPORTIONAL, (14, 17), (1.3, 1.6))}">{paragraphs(rng, 4)}</div>'


def tight(rng: Random) -> str:
    return f'<div style="{face(rng, PROPORTIONAL + MONOSPACED, (13, 15), (1, 1.12))}">{paragraphs(rng, 5)}</div>'


def columns(rng: Random) -> str:
    style = f"{face(rng, PROPORTIONAL, (14, 16), (1.2, 1.6))}; columns: 2; column-gap: {rng.randint(24, 48)}px"
    return f'<div style="{style}">{paragraphs(rng, 4)}</div>'


def terminal(rng: Random) -> str:
    def line() -> str:
        a, b, c = rng.sample(ENGLISH, 3)
        n = rng.randrange(10 ** rng.randint(1, 4))
        return rng.choice((
            f"$ cat {a}/{b}.txt | sort -r > {c}.log", f"drwxr-xr-x  2 {a} wheel {n:6} Mar  3 {b}",
            f"    for {a} in {b}[:{n}]:", f"        {a}_{b} = {c}(x, {n}) * 2", f"warning: {a} {b} (line {n})",
            f"{rng.getrandbits(28):07x} {sentence(rng)[:44].strip()}", f'  "{a}": [{n}, "{b}"],', f"$ make -j4 --{a}",
        ))  # fmt: skip

    text = html.escape("\n".join(line() for _ in range(18)))
    return f'<pre style="margin: 0; {face(rng, MONOSPACED, (12, 15), (1.05, 1.35))}">{text}</pre>'


def headings(rng: Random) -> str:
    family = rng.choice(PROPORTIONAL)
    sizes = rng.randint(64, 120), rng.randint(36, 56), rng.randint(22, 32), 15
    titles = (" ".join(rng.choices(ENGLISH, k=count)).capitalize() for count in (1, 3, 4, 6))
    return "".join(
        f"<div style=\"font: {rng.choice((400, 700))} {size}px/1.25 '{family}'\">{title}</div>"
        for size, title in zip(sizes, titles, strict=True)
    )


def values(rng: Random) -> str:
    def value() -> str:
        a, b = rng.sample(ENGLISH, 2)
        n = rng.randrange
        return rng.choice((
            f"{rng.choice(('', '-'))}{rng.choice('$€£')}{n(100_000):,}.{n(100):02}", f"-{n(100)}.{n(10)}%",
            f"{2000 + n(40)}-{1 + n(12):02}-{1 + n(28):02}", f"{n(24)}:{n(60):02}", f"v{n(12)}.{n(20)}.{n(9)}",
            f"10.{n(256)}.{n(9)}.{n(256)}", f"#{rng.getrandbits(24):06x}", f"{a}@example.net", f"~/{a}/{b}_{n(99)}.md",
        ))  # fmt: skip

    rows = "".join(f"<tr>{''.join(f'<td>{value()}</td>' for _ in range(3))}</tr>" for _ in range(10))
    return f'<table style="border-spacing: 28px 10px; {face(rng, PROPORTIONAL, (14, 17), (1.2, 1.3))}">{rows}</table>'


def in_script(words: list[str]) -> Callable[[Random], str]:
    return lambda rng: (
        f'<div style="{face(rng, WITH_CYRILLIC_AND_GREEK, (14, 17), (1.3, 1.6))}">{paragraphs(rng, 3, words)}</div>'
    )


KINDS = {kind.__name__: kind for kind in (prose, tight, columns, terminal, headings, values)}
KINDS |= {"cyrillic": in_script(RUSSIAN), "greek": in_script(GREEK)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=12, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    installed = subprocess.run(["fc-list", ":", "family"], capture_output=True, text=True, check=True).stdout
    if missing := [family for family in PROPORTIONAL + MONOSPACED if family not in installed]:
        parser.error(f"these faces are not installed: {', '.join(missing)}")
    with chromium() as browser:
        tabs = {scale: browser.new_page(viewport=SIZE, device_scale_factor=scale) for scale in SCALES}
        for kind, draw in KINDS.items():
            (args.folder / kind).mkdir(parents=True, exist_ok=True)
            for number in range(args.pages):
                rng, scale = Random(f"{args.seed} {kind} {number}"), SCALES[number % len(SCALES)]
                (ground, ink), tab = rng.choice(THEMES), tabs[scale]
                tab.set_content(f'<body style="margin: 16px; background: {ground}; color: {ink}">{draw(rng)}')
                name = args.folder / kind / f"{number}-{scale}x"
                tab.screenshot(path=f"{name}.png", full_page=True)
                Path(f"{name}.txt").write_text(tab.inner_text("body") + "\n", "utf-8")


if __name__ == "__main__":
    main()
