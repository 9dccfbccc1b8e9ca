"""A card that shows what a profile, a weapon or the like comes to."""

from pygame import FRect

from wartime_sim.armies.points import points_note, price
from wartime_sim.draw.figures import guise_with
from wartime_sim.draw.palette import DIM, GOLD, LINE, RAISED, TEXT, WINDOW
from wartime_sim.draw.portraits import portrait
from wartime_sim.draw.vehicles import body_of
from wartime_sim.editor.tree import table_at
from wartime_sim.model.effects import Spell
from wartime_sim.model.profiles import ATTRIBUTES, Profile, Weapon
from wartime_sim.model.scenario import Scenario
from wartime_sim.text import magic_lines, terms
from wartime_sim.text.language import number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.forms import stock
from wartime_sim.ui.forms.form import Form
from wartime_sim.ui.forms.values import weapon_sprite

_KIT = ("weapons", "protections", "items", "spells", "traits")


def show_preview(form: Form, section: str, entry_id: str) -> None:
    view, canvas = form.desk.view, form.canvas
    scenario = stock.stocked(view)
    own = entry_id in table_at(view.tree, (section,))
    built = getattr(view.scenario if own else scenario, section).get(entry_id)
    form.title(stock.name_in(view, section, entry_id))
    if built is None:
        form.note(tr("Its card appears once what is marked in red is put right."))
    elif isinstance(built, Profile):
        show_profile(form, built, scenario)
    else:
        stage = form.take(110, 10)
        canvas.box(stage, WINDOW, LINE)
        if isinstance(built, Weapon):
            canvas.sprite(weapon_sprite(built.look, canvas.px(80)), stage.center)
            _weapon(form, built, scenario)
            return
        canvas.icon(stock.ICONS[section], stage.center, 60, GOLD)
        if isinstance(built, Spell):
            form.title(magic_lines.spell_cost(built))
        words = stock.summary(built, scenario) or tr("no effect on play")
        form.note(words[:1].upper() + words[1:], size=14)


def _tiles(form: Form, figures: list[tuple[str, str]]) -> None:
    for (label, figure), rect in zip(
        figures, widgets.columns(form.take(46), len(figures), 4), strict=True
    ):
        form.canvas.box(rect, RAISED)
        form.canvas.text(
            label, (rect.centerx, rect.top + 12), 10.5, DIM, "bold", "center", rect.width - 4
        )
        form.canvas.text(
            figure, (rect.centerx, rect.top + 31), 17, TEXT, "bold", "center", rect.width - 4
        )


def _weapon(form: Form, weapon: Weapon, scenario: Scenario) -> None:
    reach = f"{number(weapon.range_k)} K" if weapon.ranged else "—"
    _tiles(
        form,
        [(tr("Damage"), str(weapon.damage)), (tr("Range"), reach), ("ENE", str(weapon.energy))],
    )
    if weapon.area:
        form.note(f"{tr('Blast radius')}: {number(weapon.area)} K", size=14)
    if weapon.traits:
        form.note(", ".join(terms.trait_name(each, scenario) for each in weapon.traits), size=14)


def show_profile(form: Form, profile: Profile, scenario: Scenario) -> None:
    canvas, desk = form.canvas, form.desk
    top, cost = form.take(104, 8), price(profile, scenario)
    face = FRect(top.topleft, (104, 104))
    own = scenario.pictures.get(profile.picture or "")
    size = canvas.pixels(face).size
    weapons = [scenario.weapons[e] for e in profile.weapons if e in scenario.weapons]
    role = body_of(profile) or guise_with(profile, weapons)
    canvas.sprite(
        portrait(role, desk.colour, size, profile.id, profile.colour, own),
        face.center,
    )
    canvas.sprite(
        stock.emblem(profile, scenario, desk.colour)(canvas.px(52)), (face.right + 38, top.centery)
    )
    sums = "\n".join(f"{label}: {points}" for label, points in cost.items)
    canvas.hit(
        f"{form.id}:points",
        FRect(top.right - 90, top.top, 90, 104),
        tip=f"{sums}\n\n{points_note()}",
    )
    canvas.text(str(cost.total), (top.right, top.centery - 8), 30, GOLD, "bold", "midright")
    canvas.text(tr("points"), (top.right, top.centery + 20), 12, DIM, anchor="midright")
    _tiles(form, [(each.upper(), str(profile.attribute(each))) for each in ATTRIBUTES])
    worn = [
        scenario.protections[e].defense for e in profile.protections if e in scenario.protections
    ]
    figures = [
        ("DEF", profile.defense + sum(worn)),
        ("FOR", profile.fortune),
        ("ENE", profile.energy),
    ]
    figures += [("MOV", profile.mov), (tr("Seats"), profile.seats)] * profile.transport
    _tiles(form, [(label, str(figure)) for label, figure in figures])
    for section in _KIT:
        for entry_id in dict.fromkeys(ids := getattr(profile, section)):
            each, times = (
                stock.stock_choice(desk.view, section, entry_id, desk.colour),
                ids.count(entry_id),
            )
            note = each.note if canvas.width(each.note, 11) < form.width - 50 else ""
            option = Option(f"kit:{entry_id}", each.label, None, each.icon, note, each.note)
            form.item(option, figure=f"× {times}" if times > 1 else "")
