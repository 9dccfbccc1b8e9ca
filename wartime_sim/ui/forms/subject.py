"""The entries that a form is about: what they say, and what they fall back on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from msgspec import NODEFAULT, Struct, to_builtins

from wartime_sim.editor.tree import Address, Entry, Tree, put, table_at, updated
from wartime_sim.storage.canonical import plain, same
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.spelling import readable
from wartime_sim.ui.forms.form import Field, Form
from wartime_sim.ui.forms.labels import words_for
from wartime_sim.ui.forms.values import blank_of

Write = Callable[[Tree, str, Any], Tree]


@cache
def defaults_of(owner: type[Struct]) -> Entry:
    found = {
        key: each.default if each.default_factory is NODEFAULT else each.default_factory()
        for key, each in fields_of(owner).items()
        if not each.required
    }
    return {key: plain(to_builtins(value)) for key, value in found.items()}


def data_of(built: Struct | None) -> Entry:
    """As a file would say it, without its outline."""
    keys = fields_of(type(built)).items() if built else ()
    return {
        key: plain(to_builtins(getattr(built, each.name)))
        for key, each in keys
        if key not in ("polygon", "deploy")
    }


@dataclass
class Part:
    """One entry."""

    address: Address
    usual: Entry  # what a key comes to if it is not written, so that it need not be
    found: Entry = field(default_factory=dict)  # what the reader worked out from other keys


@dataclass
class Subject:
    context: str  # a section, or an effect's name
    owner: type[Struct]
    parts: Sequence[Part]
    write: Write | None = None  # without one, keys are simply put in place
    number: str = ""  # tells it from another of its context on the same form
    needs: tuple[str, ...] = ()  # keys that must keep a value, though the type lets them go

    def values(self, tree: Tree, key: str) -> list[Any]:
        return [
            table_at(tree, part.address).get(key, part.found.get(key, part.usual.get(key)))
            for part in self.parts
        ]

    def value(self, tree: Tree, key: str) -> Any:
        return self.values(tree, key)[0]

    def written(self, tree: Tree, key: str) -> bool:
        return any(key in table_at(tree, part.address) for part in self.parts)

    def with_value(self, tree: Tree, key: str, value: Any) -> Tree:
        if key not in self.needs and all(same(e.usual.get(key), plain(value)) for e in self.parts):
            value = None
        if self.write:
            return self.write(tree, key, value)
        for part in self.parts:
            entry = updated(table_at(tree, part.address), {key: value})
            if not part.address:
                tree = plain(entry)
            else:
                tree = put(tree, part.address, entry if len(part.address) > 1 else entry or None)
        return tree

    def field(self, form: Form, key: str) -> Field:
        desk, tree = form.desk, form.desk.tree
        label, tip = words_for(self.context, key) or (readable(key), "")
        values, written = self.values(tree, key), self.written(tree, key)
        typed = fields_of(self.owner).get(key)
        given = all(each.usual.get(key) is not None for each in self.parts)
        spare = key not in self.needs and (given or not (typed and typed.required))

        def keep(value: Any) -> None:
            desk.edit(lambda tree: self.with_value(tree, key, value))

        changed = any(
            not same(value, part.usual.get(key))
            for value, part in zip(values, self.parts, strict=True)
        )
        return Field(
            f"{form.id}:{self.context}{self.number}.{key}", label, values[0], keep, tip,
            usual=not written,
            mixed=not all(same(each, values[0]) for each in values),
            reset=partial(keep, None) if written and spare and changed else None,
            blank=blank_of(self.context, key)
            if spare and self.parts[0].usual.get(key) in (None, [], "")
            else "",
        )  # fmt: skip
