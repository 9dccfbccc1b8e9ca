"""The reader's problems, for someone who sees forms and not the file's keys and ids."""

from wartime_sim.editor.view import View
from wartime_sim.model.phrase import Phrase, Value
from wartime_sim.model.problems import Problem
from wartime_sim.storage.spelling import readable
from wartime_sim.text.language import local, say, tr
from wartime_sim.ui.forms.labels import words_for
from wartime_sim.ui.forms.values import value_name


def plainly(problem: Problem, view: View) -> str:
    context = str(next(iter(problem.address), "scenario"))
    values = {key: _named(key, e, view, context) for key, e in problem.cause.values.items()}
    words = _reworded(problem.cause.template, values)
    words = words or say(Phrase(problem.cause.template, values), view.scenario)
    # A position can only be typed into a file.
    if problem.suggestion and not problem.suggestion.startswith("["):
        word = _named("id", problem.suggestion, view, context) if "id" in values else None
        words += " " + tr('Did you mean "{word}"?', word=word or problem.suggestion)
    return words


def _named(key: str, value: Value, view: View, context: str) -> Value:
    if not isinstance(value, str):
        return value
    if key in ("effect", "target", "targets"):
        return " / ".join(value_name(key.rstrip("s"), each) or each for each in value.split(", "))
    if key == "key" and (words := words_for(context, value)):
        return words[0]
    if key not in ("id", "other", "group", "side", "profile"):
        return value
    scenario = view.scenario
    names = {each.id: each.name for each in scenario.profiles.values()}
    if key != "profile":
        names |= {each.id: each.name for each in scenario.terrain}
        names |= {each.id: each.name for each in scenario.sides}
        names |= {value: view.table.unit(value).name} if view.table.knows(value) else {}
    return local(names.get(value) or readable(value), scenario)


def _reworded(template: str, values: dict[str, Value]) -> str | None:
    """Those that forms can lead to, by how the reader's words begin."""
    name = values.get("id", "")
    plain = {
        "Nothing of this kind": tr(
            "It uses “{name}”, which is missing. Choose something else in its place.", name=name
        ),
        "On a grid a base stands": tr("It is not on whole squares. Drag it onto them."),
        "An objective needs one place": tr("Give it a place on the table, or else a carrier."),
        '"{id}" is not of the "sides"': tr(
            "{name} is of a side that may not take this.", name=name
        ),
        '"{id}" is not a transport: its': tr("{name} is not a transport.", name=name),
        'Give "at" to': tr("Place all of its members on the table, or leave them all to deploy."),
        '"like" leads round': tr("It is based on something that is based on it."),
        "This does nothing.": tr("This trigger does nothing yet."),
        "A trigger needs exactly one cause": tr("Choose when this trigger happens."),
        "Nobody sets off a round": tr("Choose the side that the points go to."),
        "Nothing brings": tr(
            "Nothing brings {name} on. Give it a round to arrive in, or add a trigger under Story.",
            name=name,
        ),
        "This can never be brought home": tr(
            "This can never be brought home. Give it a zone to be brought to, or give a side an "
            "exit edge."
        ),
        "This needs a position": tr(
            "Its side has no deployment zone, so it needs a place on the table."
        ),
        "The top (height_k": tr("It must be taller than its underside is high."),
        "A spell of size": tr("A spell the size of a finger has no effect on play (MAG-3)."),
        "A spell needs an effect": tr("Add an effect to this spell."),
        "A spell that works a door": tr("A spell that works a door is the size of an adult."),
        "A spell that summons is": tr("A spell that summons is larger than an adult."),
    }
    return next((words for start, words in plain.items() if template.startswith(start)), None)
