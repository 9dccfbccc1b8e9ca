"""What is wrong with a file, told so that its author can put it right."""

from collections.abc import Sequence

from msgspec import Struct

from wartime_sim.model.phrase import Phrase


class Problem(Struct, frozen=True):
    place: str  # such as miniatures[ana].profile; empty for the file as a whole
    cause: Phrase
    line: int | None = None
    suggestion: str | None = None  # the word for "did you mean"
    warning: bool = False
    address: tuple[str | int, ...] = ()  # the keys and list positions that lead to it


class BadFile(Exception):
    """A file that cannot be used, with everything found wrong in it."""

    def __init__(self, path: str, problems: Sequence[Problem]) -> None:
        self.path = path
        self.problems = tuple(problems)
        # Passing the arguments on lets the error cross from a worker process.
        super().__init__(path, self.problems)

    def __str__(self) -> str:
        return "\n".join(self._in_english(problem) for problem in self.problems)

    def _in_english(self, problem: Problem) -> str:
        where = self.path if problem.line is None else f"{self.path}:{problem.line}"
        parts = (where, "warning" if problem.warning else "", problem.place, str(problem.cause))
        hint = f' Did you mean "{problem.suggestion}"?' if problem.suggestion else ""
        return ": ".join(part for part in parts if part) + hint
