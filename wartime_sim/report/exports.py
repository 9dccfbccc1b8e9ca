"""Writing a page or an animation bit by bit, so that it can show progress and be cancelled."""

import errno
import os
import uuid
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from wartime_sim.replay.recording import Recording
from wartime_sim.storage.battle_log import SUFFIX, is_log
from wartime_sim.storage.log_names import unused
from wartime_sim.text.language import tr

# It yields the share that is done, and may raise OSError. Closing it leaves no file.
Job = Generator[float, None, None]


def html_job(log: Recording, path: Path) -> Job:
    from wartime_sim.report.page import write_page  # pygame and the rest are slow to import

    with _draft(path) as file:
        yield from write_page(log, file)
    yield 1


def gif_job(log: Recording, path: Path) -> Job:
    from wartime_sim.report.animation import write_animation

    with _draft(path) as file:
        yield from write_animation(log, file)
    yield 1


def run(job: Job, progress: Callable[[float], bool | None] = lambda share: True) -> bool:
    """Whether the file was written. `progress` cancels by returning False, or by raising."""
    with closing(job):
        return all(progress(share) is not False or share == 1 for share in job)


def export_path(log: Recording, suffix: str) -> Path:
    """A name that is free, beside the log."""
    return unused(log.path.with_suffix(suffix))


@contextmanager
def _draft(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    if path.suffix.lower() == SUFFIX or is_log(path):
        raise FileExistsError(errno.EEXIST, tr("that name is a battle log’s"))
    if path.exists() and not path.is_file():  # a pipe or a device is not to be replaced
        with path.open("wb") as stream:
            yield stream
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
