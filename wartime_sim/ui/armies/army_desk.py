"""An army, as forms see it."""

from pathlib import Path

from wartime_sim.armies.document import ArmyDocument
from wartime_sim.editor.tree import Tree
from wartime_sim.editor.view import View
from wartime_sim.model.phrase import Refused
from wartime_sim.text.citations import cite_refusal, written
from wartime_sim.ui.forms.desk import Desk, Edit
from wartime_sim.ui.forms.notice import Notice
from wartime_sim.ui.shell import Shell


class ArmyDesk(Desk):
    def __init__(self, shell: Shell, doc: ArmyDocument) -> None:
        super().__init__(shell)
        self.doc = doc
        self.notice: Notice | None = None

    @property
    def tree(self) -> Tree:
        return self.doc.tree

    @property
    def view(self) -> View:
        return self.doc.army.view

    def edit(self, make: Edit) -> bool:
        try:
            self.doc.apply(make(self.tree))
        except Refused as refused:
            self.tell(written(cite_refusal(refused, self.view.scenario)))
            return False
        return True

    def tell(self, words: str) -> None:
        self.notice = Notice(words, harm=True)

    def add_picture(self, source: Path) -> str:
        return self.doc.add_picture(source)
