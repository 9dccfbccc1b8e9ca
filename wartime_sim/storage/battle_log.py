"""The battle log: one file that is the save, the record and the replay (docs/battle-log.md)."""

from wartime_sim.storage.log_format import FORMAT, Header
from wartime_sim.storage.log_names import SUFFIX, new_log_path, saved_logs
from wartime_sim.storage.log_reader import SavedBattle, is_log, read_log
from wartime_sim.storage.log_writer import LogWriter

__all__ = [
    "FORMAT",
    "SUFFIX",
    "Header",
    "LogWriter",
    "SavedBattle",
    "is_log",
    "new_log_path",
    "read_log",
    "saved_logs",
]
