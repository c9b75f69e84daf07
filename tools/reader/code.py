"""Random lines of the kinds that terminals and editors show."""

from __future__ import annotations

import re
import string
import sysconfig
from functools import cache
from pathlib import Path
from random import Random

from tools.reader import phrases

MAX_LENGTH = 38  # characters; a longer line teaches nothing more
COMMANDS = (
    "ls", "cd", "rm", "cp", "mv", "cat", "grep", "tar", "git", "make", "sudo", "ssh", "curl", "pip", "npm", "find",
    "kill", "tail", "head", "sed", "awk", "echo", "chmod", "docker", "ps", "wc", "diff", "xargs", "ln", "du",
)  # fmt: skip
OPERATORS = (
    "=", "=", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "&&", "||", "|", "|", "&", "=>", "->", "+=",
    "-=", "===", "<<", ">>", "^", "?", ":", ":=", "**", "//", "--", "#", "$", "\\", "~", "@", "!",
)  # fmt: skip
# Each of w, v, n and o is replaced by a word, a variable, a number or an operator.
FORMS = (
    "<v>", "<v>", "<n>", "<o>", "<o>", "<o>", "<v>[<v>]", "<v>[<n>]", "<v>.<v>(<v>)", "<w>(<v>, <n>);", "(<v>)",
    "{", "}",
    "});", '"<w>"', "'<w>'", '{"<w>": <n>}', "`${<v>}`", "$<v>", "<<w>>", "</<w>>", "<w>::<w>", "*<v>", "&<v>", "!<v>",
    "<v>++", "<v>^<n>", "<v>=<n>", "<w>:", "<v>,", "<n>;", "'*.<w>'", "[<n>]", "if", "return", "const", "let", "null",
    "<w>\\n", "<w>_<w>", "-<n>", "<w>:<n>:<n>:", "O(<v>)", "/*", "*/", "...", "<w>@<w>:~$",
)  # fmt: skip


@cache
def python_lines() -> list[str]:
    """Python's own library is at hand wherever this runs."""
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    lines = {line.strip() for path in files for line in path.read_text("utf-8").splitlines()}
    return sorted(line for line in lines if len(line) > 3 and line.isascii() and not re.search(r"(.)\1{4}", line))


def expression(rng: Random) -> str:
    def filled(slot: re.Match[str]) -> str:
        if slot[1] == "n":
            return str(rng.randrange(10 ** rng.randint(1, 3)))
        if slot[1] == "o":
            return rng.choice(OPERATORS)
        return rng.choice("abcfijklnxyz") if slot[1] == "v" and rng.random() < 0.5 else phrases.word(rng)

    return re.sub("<([wvno])>", filled, " ".join(rng.choices(FORMS, k=rng.randint(2, 6))))


def command(rng: Random) -> str:
    parts = [rng.choice(("$", "$", "%", "#", ">", "")), rng.choice(COMMANDS)]
    for _ in range(rng.randint(1, 4)):
        flag = "-" + "".join(rng.choices(string.ascii_lowercase * 3 + "ACFILRX0123456789", k=rng.randint(1, 2)))
        options = (flag, flag, f"--{phrases.word(rng)}", phrases.technical(rng), phrases.word(rng), "|", ".", "&&")
        parts.append(rng.choice(options))
    return " ".join(parts)


def listing(rng: Random) -> str:
    mode = rng.choice("--dl") + "".join(rng.choices(("rwx", "rw-", "r--", "r-x", "---"), k=3))
    fields = (mode, phrases.hexadecimal(rng, 7), phrases.number(rng), phrases.word(rng), str(rng.randrange(100_000)))
    return "".join(field + " " * rng.choice((1, 1, 1, 2, 3)) for field in rng.sample(fields, 4))


def code_line(rng: Random) -> str:
    kind = rng.choices((expression, command, listing, lambda rng: rng.choice(python_lines())), (4, 3, 1.5, 3))[0]
    line = kind(rng)
    start = rng.randrange(max(1, len(line) - MAX_LENGTH))
    return line[start : start + MAX_LENGTH].strip()
