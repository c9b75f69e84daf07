"""The command line. Each module in `commands` is one command, imported only when it is run."""

from __future__ import annotations

import gc
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import click

from classic.core.errors import ClassicError, OutputError, UnavailableError, log_in_plain_lines
from classic.core.kernels import compile_kernels
from classic.core.quoting import one_line
from classic.version import VERSION

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


COMMAND_FOLDERS = ("classic.apps.cli.commands", "classic.lab.commands")


def _command_modules() -> dict[str, str]:
    folders = map(importlib.import_module, COMMAND_FOLDERS)
    return {m.name: f"{folder.__name__}.{m.name}" for folder in folders for m in pkgutil.iter_modules(folder.__path__)}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_command_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _command_modules().get(cmd_name)
        command: click.Command | None = importlib.import_module(module).command if module else None
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="classic")
def cli() -> None:
    """Turn a screenshot into a macOS-style accessibility tree."""


def report(message: object) -> None:
    """One line on standard error."""
    click.echo(f"classic: {one_line(str(message))}", err=True)


def emit(text: str) -> None:
    """A result on standard output, in UTF-8 whatever the locale."""
    if sys.stdout is None:
        raise OutputError("standard output is closed")
    unwritten = memoryview(text.encode(errors="replace") + b"\n")
    try:
        while unwritten:  # under PYTHONUNBUFFERED one write may take only a part
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would try the same write again at exit, and print its failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        raise OutputError(f"standard output cannot be written: {error.strerror}") from error


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status; a failure becomes one line on standard error."""
    try:
        status = cli.main(arguments, "classic", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        report(error.format_message())
        return error.exit_code
    except ClassicError as error:
        report(error)
        return error.exit_status
    except ModuleNotFoundError as error:
        report(f"this command needs the package {error.name}: install classic-ax with its dependencies")
        return UnavailableError.exit_status
    except OSError as error:  # a path that cannot even be looked at, such as one that is too long
        report(f"{error.filename}: {error.strerror}" if error.filename else error)
        return ClassicError.exit_status
    except MemoryError:
        report("out of memory")
        return ClassicError.exit_status
    except (click.Abort, KeyboardInterrupt):
        report("interrupted")
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def main() -> None:
    log_in_plain_lines()
    compile_kernels()
    gc.freeze()  # what was imported stays, so no collection need look at it, not even the one at exit
    sys.exit(run())
