"""A random theme: flat, outlined, bevelled or macOS-like."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

LOOKS = ("flat", "outlined", "bevelled", "mac")
ACCENTS = ("#1a6fe0", "#0d6efd", "#6741d9", "#0b8577", "#c2410c", "#2f7d32", "#b4235a", "#3f51b5", "#005a9c")
MAC_ACCENTS = ("#007aff", "#007aff", "#1a6fe0", "#953d96", "#62ba46")


@dataclass(frozen=True)
class Theme:
    look: str
    dark: bool
    scale: float
    colon: str
    css: str

    @property
    def is_page(self) -> bool:
        """Pages lead on by links, and desktop apps by the rows of lists."""
        return self.look in ("flat", "outlined")


def random_theme(rng: Random, fonts: Sequence[str], look: str) -> Theme:
    is_page, pick = look in ("flat", "outlined"), rng.choice
    dark = look != "bevelled" and rng.random() < (0.35 if look == "mac" else 0.25)
    accent = pick(MAC_ACCENTS if look == "mac" else ("#6ea8fe", "#b197fc", "#4fd1c5") if dark else ACCENTS)
    if dark:
        ground, paper, side, ink, faint, line = "#1e1f22", "#2b2d31", "#26282c", "#e6e6e6", "#8d9096", "#4a4d53"
        if look == "outlined" and rng.random() < 0.3:  # high contrast
            ink = faint = line = pick(("#fff", "#ff0"))
            ground = paper = side = "#000"
    else:
        greys = ("#d9d9d9", "#d4d0c8", "#c0c0c0", "#eee") if look == "bevelled" else ("#ececec", "#f2f2f2")
        ground, paper = pick(("#fff", "#fff", "#f6f7f9") if is_page else greys), "#fff"
        side, ink = pick(("#f1f3f5", "#e9ecef", ground)), pick(("#111", "#212529", "#333") if is_page else ("#000",))
        faint, line = pick(("#868e96", "#757575", "#999")), pick(("#ccc", "#d9dde1", "#b5b5b5", "#8f8f8f"))
    size = rng.randint(13, 16) if is_page else rng.randint(12, 14)
    radius = {"bevelled": 0, "mac": 5}.get(look, pick((0, 2, 4, 6, 8, 18)))
    pad = rng.randint(4, 9) if is_page else rng.randint(2, 4)
    values = {
        "ground": ground, "paper": paper, "side": side, "ink": ink, "faint": faint, "line": line, "accent": accent,
        "raised": "#5c5d60" if dark else "#fff", "on-accent": "#111" if dark and look != "mac" else "#fff",
        "tint": f"color-mix(in srgb, {accent} 14%, {ground})",
        "wash": f"color-mix(in srgb, {ink} {rng.randint(5, 11)}%, {ground})", "radius": f"{radius}px",
        "pad": f"{pad}px", "gap": f"{rng.randint(8, 20) if is_page else rng.randint(5, 10)}px",
        "mark": f"{size + rng.randint(-1, 3)}px", "row": f"{rng.randint(3, 10) if is_page else rng.randint(1, 4)}px",
    }  # fmt: skip
    root = "".join(f"--{name}: {value};" for name, value in values.items())
    css = f":root {{ {root} font: {size}px/{rng.uniform(1.2, 1.5) if is_page else 1.2:.2f} '{pick(fonts)}' }}"
    css += (
        COMMON
        + OWN[look]
        + "".join(
            pick(choices) for choices in (*VARIANTS, *{"mac": MAC_VARIANTS, "bevelled": ()}.get(look, PAGE_VARIANTS))
        )
    )
    if look == "flat":
        css += pick(FLAT_FIELDS)
    if look == "bevelled":
        css += pick(("", ".radio .mark { border-radius: 0; rotate: 45deg; scale: .8 }"))
        css += pick(("", ".on .mark { background: #b03060 } .on .mark * { display: none }"))
    scale = 2 if look == "mac" and rng.random() < 0.6 else pick((1, 1, 1, 1, 1.25, 1.5, 2))
    return Theme(look, dark, scale, ":" * (rng.random() < (0.2 if is_page else 0.65)), css)


COMMON = """
* { box-sizing: border-box; margin: 0 } body { background: var(--ground); color: var(--ink); overflow: hidden }
svg { width: 1.15em; height: 1.15em; flex: none; fill: none; stroke: currentColor; stroke-width: 1.6; display: block }
.across, .button, .field, .choice, .toggle, .item, .tab, .tool { display: flex; align-items: center; gap: .5em;
    white-space: nowrap }
.across { gap: var(--gap) } .down { display: flex; flex-direction: column; gap: var(--gap); white-space: normal }
.grow { flex: 1; min-width: 0 } .top { align-items: flex-start } .padded { padding: calc(var(--gap) * 1.3) }
.faint { color: var(--faint) } .link { color: var(--accent) } h1 { font-size: 1.9em } h2 { font-size: 1.3em }
.button, .field, .choice { padding: var(--pad) calc(var(--pad) + 4px); border-radius: var(--radius);
    border: 1px solid var(--line); background: var(--paper); flex: none }
.button { justify-content: center; padding-inline: calc(var(--pad) * 2 + 4px); width: max-content }
.field, .choice { min-height: calc(1lh + 2 * var(--pad) + 2px) } .choice { justify-content: space-between }
.area { display: block; white-space: normal; min-height: 6.5em; min-width: 14em;
  border-radius: min(var(--radius), 8px) }
.primary { background: var(--accent) !important; color: var(--on-accent) !important; border-color: var(--accent) }
.field[data-focused] { outline: 2px solid var(--accent); outline-offset: -1px }
.caret { width: 1px; height: 1.15em; background: var(--ink); margin-left: -.4em }
.tool { padding: var(--pad); border-radius: 4px } .toggle { width: max-content }
.mark { width: var(--mark); height: var(--mark); border: 1px solid var(--faint); background: var(--paper);
    border-radius: min(var(--radius), 3px); display: grid; place-items: center }
.mark svg { width: 100%; height: 100%; stroke-width: 2.4 } .radio .mark, .dot, .knob { border-radius: 50% }
.on .mark { background: var(--accent); border-color: var(--accent); color: var(--on-accent) }
.dot { width: 45%; height: 45%; background: currentColor }
.switch { width: 2.5em; height: 1.4em; border-radius: 1em; background: #adb1b6; padding: 2px; display: flex }
.on .switch { background: var(--accent); justify-content: end } .knob { aspect-ratio: 1; background: #fff }
.slider { width: 12em; height: 1.3em; position: relative;
    background: linear-gradient(var(--line), var(--line)) center / 100% 4px no-repeat }
.slider .knob { position: absolute; height: 100%; background: var(--accent) }
.bar { padding: var(--pad) var(--gap); border-bottom: 1px solid var(--line) }
.side { background: var(--side); padding: var(--gap) 6px; height: 100vh; flex: none;
  border-right: 1px solid var(--line) }
.item { padding: var(--row) 10px; border-radius: min(var(--radius), 6px) }
.item.chosen { background: var(--tint); color: var(--accent) }
.tabs { gap: 0; border-bottom: 1px solid var(--line) } .tab { padding: var(--pad) 1em; margin-bottom: -1px }
.tab.chosen { border-bottom: 2px solid var(--accent) }
.card { border: 1px solid var(--line); border-radius: min(var(--radius), 10px); background: var(--paper) }
.menu { position: absolute; background: var(--paper); border: 1px solid var(--line); padding: 4px; width: 15em;
    box-shadow: 0 3px 10px #0004 } .menu .item { justify-content: space-between }
table { border-collapse: collapse; width: 100% } th, td { text-align: left; padding: var(--row) 10px }
.ruled td, .ruled th, .fold { border-bottom: 1px solid var(--line) }
  .grid td, .grid th { border: 1px solid var(--line) }
.striped tr:nth-child(even) { background: var(--wash) }
.badge { background: var(--tint); border-radius: 1em; padding: 1px .6em; font-size: .82em }
[data-role=AXRow][data-selected] { background: var(--accent) !important; color: var(--on-accent) }
.well { border: 1px solid var(--line); background: var(--paper); min-height: 8em } .well .item { border-radius: 0 }
.signs { gap: 0 } .sign { padding: 4px 5px } .sign svg { width: 12px; height: 12px }
.patch { width: 100%; height: 1.1em } .count { background: #d92d20; color: #fff; border-radius: 1em; padding: 0 .4em;
    font-size: .8em; min-width: 1.4em; text-align: center } .button { position: relative }
.corner { position: absolute; top: -.6em; right: -.6em }
.spin { justify-content: space-between } .spin .across { gap: .7em } .spin svg { width: 1em }
.roomy .tool { padding: 6px 8px } .roomy svg { width: 17px; height: 17px; stroke-width: 1.3 }
.app { display: grid; place-items: center; color: #fff; flex: none } .app svg { width: 65%; height: 65% }
.view { --wash: color-mix(in srgb, var(--ink) 4%, var(--paper)) }
.view .mark { border: 1px solid var(--faint) }
.view td { padding: calc(var(--row) / 2) 6px; white-space: nowrap } .ring { outline: 1px solid var(--faint);
    outline-offset: -1px } .view th { padding: 0; font-weight: normal; border-bottom: 1px solid var(--line) }
.sort { display: flex; justify-content: space-between; align-items: center; padding: var(--pad) 6px;
    background: var(--ground); white-space: nowrap } th + th .sort { border-left: 1px solid var(--line) }
.plain .sort { background: none; font-size: .9em; margin-block: 3px; padding-block: 1px } .sort svg { width: .8em }
.rim { background: var(--wash); text-align: center; font-weight: normal }
.grip { resize: both; overflow: hidden } .light { width: 12px; height: 12px; border-radius: 50% }
"""
RAISED, SUNKEN = "#fff #777 #777 #fff", "#777 #f4f4f4 #f4f4f4 #777"
OWN = {
    "flat": ".button { background: var(--wash); border-color: transparent } "
    ".card { border: 0; box-shadow: 0 1px 4px #0004 }",
    "outlined": "",
    "bevelled": f"""
        .button, .choice, .tab, .menu, .slider .knob {{ border: 2px solid; border-color: {RAISED};
            background: var(--ground) !important; color: var(--ink) !important; border-radius: 0 }}
        .field, .mark, .on .mark {{ border: 2px solid; border-color: {SUNKEN}; background: #fff; color: #000 }}
        .field[data-focused] {{ outline: 1px solid #000; outline-offset: 0 }} .side {{ background: #fff }}
        .tabs {{ border-bottom: 2px solid #fff; align-items: end }} .tab {{ border-bottom: 0; margin: 0 }}
        .tab.chosen {{ border-bottom: 0; margin-bottom: -2px; padding-block: calc(var(--pad) + 2px) }}
        .card {{ border: 2px groove #fff; background: none }} .slider .knob {{ aspect-ratio: .6 }}""",
    "mac": """.button, .choice { border-color: transparent; background: var(--raised); border-radius: 5.5px;
          box-shadow: 0 0 0 .5px #0002, 0 .5px 2px #0004 } .button { min-width: 5em }
        .field { border-color: var(--wash); border-bottom-color: var(--line) }
        .field[data-focused] { outline: 3px solid color-mix(in srgb, var(--accent) 50%, transparent) }
        .choice svg { background: var(--accent); color: #fff; border-radius: 4px; margin-right: -4px; padding: 1px;
          width: 16px; height: 16px; stroke-width: 2 } .choice.off svg { background: none; color: inherit }
        .tabs { width: max-content; margin: auto; background: var(--wash); border-radius: 6px;
          border: .5px solid var(--line) }
        .tab { margin: 0 } .tab.chosen { background: var(--raised); border: 0; border-radius: 5px;
          box-shadow: 0 0 2px #0006 }
        .slider .knob, .switch .knob { background: #fff; box-shadow: 0 0 2px #0008 }
        .switch { background: color-mix(in srgb, var(--ink) 12%, transparent); padding: 1px }
        .mark { border: .5px solid var(--line); background: var(--raised); width: 14px; height: 14px }
        .card { background: color-mix(in srgb, var(--ink) 3%, transparent); border-color: var(--wash) }
        .help { min-width: 0; width: 20px; height: 20px; padding: 0; border-radius: 50% }
        .arrows { background: var(--raised); border-radius: 5px; box-shadow: 0 0 1.5px #0007; width: 13px }
        .arrows svg { width: 13px; height: 20px; stroke-width: 2.2 }
        .captioned { flex-direction: column; gap: 2px; font-size: 11px; padding: 4px 8px; color: var(--faint) }
        .captioned svg { width: 24px; height: 24px; stroke-width: 1.1 }
        .captioned.chosen { background: var(--wash); color: var(--accent) }
        .menu { border-radius: 6px; border-width: .5px; backdrop-filter: blur(20px);
          background: color-mix(in srgb, var(--ground) 75%, transparent) }""",
}
FLAT_FIELDS = (
    ".field, .choice { background: var(--wash); border-color: transparent }",
    ".field, .choice { background: none; border-width: 0 0 1px; border-radius: 0; padding-inline: 0; "
    "border-color: var(--faint) }"
    " .field[data-focused] { outline: 0; border-bottom: 2px solid var(--accent) }",
    ".field, .choice { background: var(--wash); border-width: 0 0 1px; border-radius: 4px 4px 0 0; "
    "border-color: var(--faint) }",
)
# One of each is chosen.
PAGE_VARIANTS = (
    ("", ".link { text-decoration: underline }", ""),
    ("", ".side { background: #232a34; color: #cfd4da } .side .item.chosen { background: #39424f; color: #fff }", ""),
    ("", ".item.chosen { background: none; font-weight: bold }", ".side { border: 0 }"),
    ("", ".head { background: var(--accent); color: var(--on-accent) }", ".head { background: #212529; color: #eee }"),
    ("", ".tab.chosen { color: var(--accent) }", ".tab { color: var(--faint) } .tab.chosen { color: var(--ink) }",
     ".tab.chosen { border: 1px solid var(--line); border-bottom-color: var(--ground); border-radius: 4px 4px 0 0 }"),
    ("", ".button:not(.primary) { background: none; color: var(--accent); border-color: var(--accent) }", ""),
    ("", "label { font-weight: bold }", "label { font-size: .88em }"),
    ("", ".radio.on .mark { background: none; color: var(--accent) } .mark { border-width: 2px }"),
)  # fmt: skip
MAC_VARIANTS = (
    ("", ".tab.chosen { background: var(--accent); color: #fff } .tabs { background: var(--raised) }",
     ".tab:not(.chosen) + .tab:not(.chosen) { border-left: 1px solid var(--line) }"),
    (".field { border-radius: 0 }", ".field { border-radius: 5px }"),
    (".switch { width: 26px; height: 15px }", ".switch { width: 38px; height: 22px }",
     ".switch { width: 32px; height: 18px }"),
    ("", ".signs { margin-top: 8px } .sign { background: var(--raised); border: .5px solid var(--line) }",
     ".signs { border: 1px solid var(--line); border-top: 0 } .sign { border-right: 1px solid var(--wash) }"),
    ("", "", ".card .choice { background: none; box-shadow: none }"
     ".card .choice svg { background: var(--wash); color: inherit }"),
)  # fmt: skip
# For any look.
VARIANTS = (
    (".off { opacity: .4 }", ".off { opacity: .5 }",
     ".off { color: color-mix(in srgb, var(--ink) 38%, var(--ground)) !important }"),
    ("", "", "", "", ".toggle:not(.on) .mark { background: #fff }"),  # a browser's own, whatever the page's theme
    ("", "", ".toggle.hovered { background: var(--wash) }"),
    ("", "", "", ".check.on .mark { background: var(--paper); color: var(--ink); border-color: var(--faint) }"),
    ("", "", "", ".radio:not(.on) .mark { border: 0; background: color-mix(in srgb, var(--ink) 22%, var(--ground)) }"),
)  # fmt: skip
