"""Starting the apps that need more than a command."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from bench.agent import Agent

WINE = "env", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "wine"


def wine(agent: Agent, *program: object) -> subprocess.Popen[str]:
    """In a new prefix, which lies in the agent's home."""
    subprocess.run(["env", "-u", "DISPLAY", *WINE[1:], "wineboot", "-i"], capture_output=True, check=True)
    subprocess.run(["wineserver", "-w"], check=True)
    return agent.start(*WINE, *program)


def registry(key: str) -> str:
    return subprocess.run([*WINE, "reg", "query", key], capture_output=True, text=True).stdout


def java(agent: Agent, jar: str, *arguments: object) -> subprocess.Popen[str]:
    return agent.start("java", f"-Duser.home={agent.home}", "-jar", jar, *arguments)


def page(agent: Agent, name: str) -> Path:
    """The browser's log, in which the page says what was done."""
    log, address = agent.home / "browser.log", Path(__file__).with_name(name).as_uri()
    quiet = ["--test-type", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
    quiet += ["--disable-gpu", "--disable-quic", "--disable-sync", *["--no-sandbox"] * (os.geteuid() == 0)]
    own = f"--user-data-dir={agent.home}/browser", "--enable-logging", f"--log-file={log}", "--window-size=1100,720"
    agent.start("chromium", *quiet, *own, f"--app={address}")
    return log
