"""Typer's own words, in help and in complaints about a call, put into the player's language.

Few of them pass through gettext, so they are replaced in its finished text.
"""

import io
import re
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from wartime_sim.cli import console
from wartime_sim.text.language import tr


def run(app: typer.Typer, arguments: Sequence[str] | None) -> int:
    """Returns the exit status."""
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    try:
        return int(app(args=arguments, prog_name="wartime", standalone_mode=False) or 0)
    except typer.Abort:
        return console.FAILED
    except typer.TyperException as error:
        complaint: Any = error  # the classes that can show themselves are private
        complaint.show(told := io.StringIO())
        console.complain(*_reworded(told.getvalue(), _complaints()).splitlines())
        return int(complaint.exit_code)


class _Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _reworded(super().get_help(ctx), _help())


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _reworded(super().get_help(ctx), _help())


def _reworded(text: str, wordings: dict[str, str]) -> str:
    for pattern, words in wordings.items():
        text = re.sub(pattern, words, text, flags=re.MULTILINE)
    return text


def _usage() -> dict[str, str]:
    return {
        r"^Usage:": tr("Usage:"),
        r"\[OPTIONS\]": tr("[OPTIONS]"),
        r"COMMAND \[ARGS\]": tr("COMMAND [ARGS]"),
    }


def _help() -> dict[str, str]:
    return _usage() | {
        r"^Arguments:": tr("Arguments:"),
        r"^Options:": tr("Options:"),
        r"^Commands:": tr("Commands:"),
        r"Show this message and exit\.": tr("Show this message and exit."),
        r"\[required\]": tr("[required]"),
        r"(?<=\[)default:": tr("default:"),
    }


def _complaints() -> dict[str, str]:
    one, two = r"\g<1>", r"\g<2>"
    return _usage() | {
        r"^Try '(.*)' for help\.": tr("Try '{call}' for help.", call=one),
        r"No such command ('.*?'|\".*?\")\.": tr("No such command {name}.", name=one),
        r"Did you mean (.*)\?$": tr("Did you mean {names}?", names=one),
        r"No such option: ": tr("No such option:") + " ",
        r"\(Possible options: (.*)\)$": tr("(Possible options: {names})", names=one),
        r"Missing command\.": tr("Missing command."),
        r"Missing argument (.*)\.$": tr("Missing argument {name}.", name=one),
        r"Missing option (.*)\.$": tr("Missing option {name}.", name=one),
        r"Got unexpected extra argument\S* (.*)": tr("Too many arguments {extra}", extra=one),
        r"Option (.*) requires an argument\.": tr("Option {name} needs a value.", name=one),
        r"Option (.*) does not take a value\.": tr("Option {name} takes no value.", name=one),
        r"Input should be a valid integer.*": tr("it must be a whole number."),
        r"Input should be greater than or equal to (\d+)": tr("it must be {n} or more.", n=one),
        r"Input should be less than or equal to (\d+)": tr("it must be {n} or less.", n=one),
        r"Invalid value for (.*?): (.*)": tr("Invalid value for {name}: {why}", name=one, why=two),
    }
