"""Generated terrain, tried out on the table itself."""

import random
from functools import partial

from wartime_sim.editor.generator import Setting, generated
from wartime_sim.editor.tree import entries
from wartime_sim.text.language import tr
from wartime_sim.ui.editor.option_bar import Command, Item, chosen_if
from wartime_sim.ui.editor.tools.base import Tool


class GenerateTool(Tool):
    id = "generate"
    _setting: Setting = "fantasy"
    _seed = 0

    def hint(self) -> str:
        return tr(
            "A fair table, alike for both sides. It replaces the terrain; Undo brings it back."
        )

    def taken(self) -> None:
        self._seed = 0
        if not entries(self.bench.doc.tree, "terrain"):
            self._another()

    def options(self) -> list[Item]:
        settings: dict[Setting, str] = {"fantasy": tr("Fantasy"), "modern": tr("Modern")}
        label = tr("Another table") if self._seed else tr("Replace the terrain")
        stop, icon = (tr("Keep it"), "check") if self._seed else (tr("Cancel"), "cross")
        return [
            *(
                Command(f"setting:{each}", name, partial(self._set, each), "",
                        chosen_if(each == self._setting))
                for each, name in settings.items()
            ),
            None,
            Command("another", label, self._another, "dice", "main"),
            Command("stop", stop, self.back, icon),
        ]  # fmt: skip

    def _set(self, setting: Setting) -> None:
        self._setting = setting
        if self._seed:
            self._generate()

    def _another(self) -> None:
        self._seed = random.randrange(1, 10**6)
        self._generate()

    def _generate(self) -> None:
        self.bench.edit(lambda tree: generated(tree, self._setting, self._seed))
