"""The page where profiles, weapons, protections, items, spells and traits are made."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wartime_sim.editor.naming import free_name
from wartime_sim.editor.sections import defined, undefined
from wartime_sim.editor.tree import Address, Entry, Tree, put, table_at
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.spelling import as_id
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.forms import sheets, stock
from wartime_sim.ui.forms.definitions import show_definition
from wartime_sim.ui.forms.desk import Desk
from wartime_sim.ui.forms.form import Form, show_panel, split
from wartime_sim.ui.forms.previews import show_preview

# What a new entry needs to be sound.
_FRESH: dict[str, Entry] = {
    "weapons": {"damage": 2}, "protections": {"defense": 1}, "spells": {"size": "finger"},
}  # fmt: skip


def _names() -> dict[str, tuple[str, str]]:
    return {
        "profiles": (tr("Profiles"), tr("New profile")),
        "weapons": (tr("Weapons"), tr("New weapon")),
        "protections": (tr("Protections"), tr("New protection")),
        "items": (tr("Items"), tr("New item")),
        "spells": (tr("Spells"), tr("New spell")),
        "traits": (tr("Traits"), tr("New trait")),
    }


class Workshop:
    def __init__(self, desk: Desk, use: Callable[[str], Option]) -> None:
        """`use` gives the button that puts a profile to use."""
        self._desk, self._use = desk, use
        self.section = "profiles"
        self._chosen: dict[str, str] = {}

    @property
    def chosen(self) -> str:
        ids, wanted = stock.stock_ids(self._desk.tree, self.section), self._chosen.get(self.section)
        return wanted if wanted in ids else ids[0]

    def choose(self, entry_id: str) -> None:
        self._chosen[self.section] = entry_id

    def reveal(self, address: Address) -> bool:
        if not address or address[0] not in SECTIONS:
            return False
        self.section = str(address[0])
        self.choose(str(address[1]) if address[1:] else "")
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        bar = FRect(rect.topleft, (rect.width, 38))
        for (section, (label, _)), place in zip(
            _names().items(), widgets.columns(bar, 6), strict=True
        ):
            widgets.button(
                canvas, f"section:{section}", place, label,
                partial(setattr, self, "section", section), icon=stock.ICONS[section],
                style="chosen" if section == self.section else "plain",
            )  # fmt: skip
        left, middle, right = split(
            FRect(rect.left, bar.bottom + 8, rect.width, rect.height - 46), 25, 49, 26
        )
        showing = (self.section, self.chosen)
        show_panel(canvas, self._desk, "stock", left, self._list, self.section)
        show_panel(canvas, self._desk, "kit", middle, self._form, showing)
        show_panel(canvas, self._desk, "preview", right, self._card, showing)

    def _list(self, form: Form) -> None:
        desk, section, group, chosen = self._desk, self.section, "", self.chosen
        form.buttons(Option("new", _names()[section][1], self._new, "plus"), main=True)
        if section in ("profiles", "weapons"):
            form.buttons(*sheets.options(desk))
        faulty = {
            e.address[1]
            for e in desk.view.read_problems
            if e.address[:1] == (section,) and e.address[1:]
        }
        for each in stock.stock_choices(desk.view, section, desk.colour):
            if each.group != group:
                form.heading(group := each.group)
            option = Option(
                each.value, each.label, partial(self.choose, each.value), each.icon, tip=each.note
            )
            form.item(option, each.value == chosen, each.picture, faulty=each.value in faulty)

    def _form(self, form: Form) -> None:
        section, chosen = self.section, self.chosen
        if chosen in table_at(self._desk.tree, (section,)):
            show_definition(form, section, chosen, lambda text: self.choose(as_id(text)))
            return
        form.title(stock.name_in(self._desk.view, section, chosen))
        form.note(tr("This one is bundled with the game, and ready to use as it is."), size=14)
        form.buttons(
            Option("derive", tr("Make my own, based on this"), self._derive, "plus"), main=True
        )
        form.note(tr("You get a new one with the same values, to name and change."))
        form.buttons(Option("adjust", tr("Change this one"), self._adjust, "pencil"))
        form.note(tr("It changes wherever this file uses it, and nowhere else."))

    def _card(self, form: Form) -> None:
        section, chosen, desk = self.section, self.chosen, self._desk
        show_preview(form, section, chosen)
        form.take(4)
        if section == "profiles":
            form.buttons(self._use(chosen))
        if chosen in table_at(desk.tree, (section,)):
            drop = partial(desk.edit, partial(undefined, section=section, entry_id=chosen))
            label = tr("Undo my changes") if chosen in stock.homes(section) else tr("Delete")
            form.buttons(
                Option("copy", tr("Duplicate"), self._derive, "plus"),
                Option("delete", label, drop, "trash"),
            )

    def _define(self, tree: Tree, entry: Entry, name: str) -> None:
        view, section = self._desk.view, self.section
        taken = {stock.name_in(view, section, each) for each in stock.stock_ids(tree, section)}
        tree, entry_id = defined(tree, section, entry, free_name(taken, name))
        self._desk.edit(lambda _: tree)
        self.choose(entry_id)

    def _new(self) -> None:
        self._define(self._desk.tree, _FRESH.get(self.section, {}), _names()[self.section][1])

    def _derive(self) -> None:
        tree, section, chosen = self._desk.tree, self.section, self.chosen
        entry = table_at(tree, (section, chosen)) or {"like": chosen}
        name = stock.name_in(self._desk.view, section, chosen)
        self._define(stock.at_hand(tree, section, [chosen]), entry, name)

    def _adjust(self) -> None:
        section, chosen = self.section, self.chosen
        self._desk.edit(
            lambda tree: put(
                stock.at_hand(tree, section, [chosen]), (section, chosen), {"like": chosen}
            )
        )
        self.choose(chosen)
