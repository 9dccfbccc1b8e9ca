"""A fault in a file, worded for its author."""

from wartime_sim.model.problems import Problem
from wartime_sim.text.language import say, tr


def describe(path: str, problem: Problem) -> str:
    where = path if problem.line is None else f"{path}:{problem.line}"
    parts = (where, tr("warning") if problem.warning else "", problem.place, say(problem.cause))
    text = ": ".join(part for part in parts if part)
    if problem.suggestion:
        stop = "" if text.endswith((".", "?", "!")) else "."
        text += f"{stop} " + tr('Did you mean "{word}"?', word=problem.suggestion)
    # It quotes the file, whose line ends and escape codes must not reach a terminal.
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
