"""What forms edit, and what they remember between frames."""

from collections.abc import Callable
from pathlib import Path

from wartime_sim.editor.tree import Address, Change, Thing, Tree
from wartime_sim.editor.view import View
from wartime_sim.model.scenario import Colour
from wartime_sim.ui.forms.focus import Focus
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.widgets import Scroller

Edit = Callable[[Tree], Tree | Change]


class Desk:
    """A scenario's or an army's."""

    has_table = False
    colour: Colour = "blue"  # of the miniatures in previews

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.focus = Focus(shell)
        self.unfolded: set[str] = set()
        self.sought: Address = ()  # the key to bring into view, once it is drawn
        self._scrollers: dict[str, tuple[object, Scroller]] = {}

    @property
    def tree(self) -> Tree:
        raise NotImplementedError

    @property
    def view(self) -> View:
        raise NotImplementedError

    def edit(self, make: Edit) -> bool:
        """False if it was refused, and the user has been told why."""
        raise NotImplementedError

    def tell(self, words: str) -> None:
        """Why something was not taken as given."""
        raise NotImplementedError

    def add_picture(self, source: Path) -> str:
        """The name by which the tree can use it. Raises OSError."""
        raise NotImplementedError

    def pick(
        self, prompt: str, done: Callable[[Thing], object], accept: Callable[[Thing], bool]
    ) -> None:
        """Asks for a click on the table, if it `has_table`."""
        raise NotImplementedError

    def scroller(self, id: str, showing: object = None) -> Scroller:
        """It goes back to the top whenever it is `showing` something else."""
        if id not in self._scrollers or self._scrollers[id][0] != showing:
            self._scrollers[id] = (showing, Scroller(id))
        return self._scrollers[id][1]
