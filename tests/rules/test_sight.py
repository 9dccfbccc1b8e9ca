import math
import random

import pytest
import shapely

from tests.engine.tables import random_figure, random_terrain
from tests.scenes import (
    GRENADE,
    RIFLE,
    SWORD,
    blue,
    box,
    checks,
    door,
    modifiers,
    of,
    orange,
    piece,
    platform,
    refused,
    scenario,
    scene,
    wall,
    weapon,
    woods,
)
from wartime_sim.model import events as ev
from wartime_sim.model.measures import heading
from wartime_sim.model.orders import Attack, Move, UseMarker
from wartime_sim.model.scenario import Marker
from wartime_sim.model.table import set_out
from wartime_sim.rules import sight
from wartime_sim.rules.traits import has_trait


def ask(question, *things, **keys):
    table = set_out(scenario(*things))
    return question(table, table["ana"], table["bruno"], **keys)


def across(*things, bruno=50):
    return ask(sight.lines_to, blue("ana", 20), orange("bruno", bruno), *things)


LIMITS = pytest.mark.parametrize(("over", "inside"), [(-0.002, True), (0, True), (0.002, False)])
BASES = pytest.mark.parametrize(("own", "other"), [(2.5, 2.5), (2, 5), (6, 2.5)])


@pytest.mark.rule("SEE-1", "BAS-2")
@LIMITS
@BASES
@pytest.mark.parametrize(("rea", "reach"), [(4, 60), (7, 105)])
def test_the_view_reaches_five_kliks_per_point_of_rea(over, inside, own, other, rea, reach):
    bruno = orange("bruno", 20 + (own + other) / 2 + reach + over, base_cm=other)
    assert ask(sight.in_view, blue("ana", 20, rea=rea, base_cm=own), bruno) == inside


@pytest.mark.rule("SEE-1")
@LIMITS
@BASES
@pytest.mark.parametrize("y", [20, 80])
def test_any_of_the_base_in_the_front_half_is_in_view(over, inside, own, other, y):
    bruno = orange("bruno", 20 - other / 2 - over, y, base_cm=other)
    assert ask(sight.in_view, blue("ana", 20, base_cm=own), bruno) == inside


@pytest.mark.rule("SEE-2", "BAS-2")
@LIMITS
@BASES
def test_what_is_within_a_klik_behind_is_detected_and_in_view(over, inside, own, other):
    bruno = orange("bruno", 20 - (own + other) / 2 - 3 - over, base_cm=other)
    assert ask(sight.in_view, blue("ana", 20, base_cm=own), bruno) == inside


@pytest.mark.rule("SEE-2")
@pytest.mark.parametrize(
    ("traits", "silent"), [((), True), (["invisible"], False), (["incorporeal"], False)]
)
def test_the_silent_invisible_and_incorporeal_are_not_detected(traits, silent):
    bruno = orange("bruno", 14.5, traits=traits)
    assert not ask(sight.notices, blue("ana", 20), bruno, silent=silent)


@pytest.mark.rule("SEE-2")
def test_the_invisible_cannot_be_targeted_but_areas_hurt_them():
    battle = scene(blue("ana", 20, kit=[GRENADE]), orange("bruno", 50, traits=["invisible"]))
    with refused("SEE-2"):
        battle.do(Attack("ana", "bruno"))
    battle.do(Attack("ana", at=(50, 50)), 2, 5)
    assert battle["bruno"].wounds == 3


@pytest.mark.rule("SEE-2")
def test_the_invisible_block_nothing():
    assert across(orange("ghost", 35, height_k=2, traits=["invisible"])).crossed == ()


@pytest.mark.rule("SEE-2", "ACT-2")
def test_attacking_reveals_until_the_next_activation():
    battle = scene(blue("ana", 20, traits=["invisible"]), orange("bruno", 50), reactions=True)
    battle.do(Move("ana", ((26, 50),)))
    assert battle.pending.kind == "act"
    battle.do(Attack("ana", "bruno"), 9)
    assert battle.pending.kind == "react"
    assert battle.turn_of("bruno").plan(Attack("bruno", "ana")).target == "ana"
    with refused("SEE-2"):
        battle.again("bruno").do(Attack("bruno", "ana"))


@pytest.mark.rule("SEE-2")
@pytest.mark.parametrize(
    ("traits", "order", "who"),
    [
        ((["invisible"], []), UseMarker("ana", "lever"), "ana"),
        ((["invisible"], []), Move("ana", ((27.5, 50),)), "ana"),
        (([], ["invisible"]), Move("ana", ((27.5, 50),)), "bruno"),
    ],
)
def test_a_scenario_action_or_enemy_contact_reveals(traits, order, who):
    lever = Marker(id="lever", name="Lever", at=(20, 52))
    battle = scene(blue("ana", 20, traits=traits[0]), orange("bruno", 30, traits=traits[1]), lever)
    assert of(ev.Revealed, battle.do(order)) == [ev.Revealed(who)]


@pytest.mark.rule("SEE-2")
def test_the_incorporeal_pass_through_terrain_but_do_not_end_inside_it():
    ana = blue("ana", 20, traits=["incorporeal"])
    battle = scene(ana, orange("far", 190), wall(24, 3), woods(26, 40))
    with refused("MOV-8"):
        battle.do(Move("ana", ((24.5, 50),)))
    battle.do(Move("ana", ((32, 50),)))
    assert battle["ana"].energy == 6


@pytest.mark.rule("SEE-2")
def test_only_magic_hurts_the_incorporeal():
    wand = weapon("wand", range_k=20, traits=("magical",))
    ana = blue("ana", 20, kit=[RIFLE, GRENADE, wand])
    battle = scene(ana, orange("bruno", 50, traits=["incorporeal"]))
    with refused("SEE-2"):
        battle.do(Attack("ana", "bruno", "rifle"))
    battle.do(Attack("ana", "bruno", "grenade"), 2)
    assert battle["bruno"].wounds == 0
    battle.do(Attack("ana", "bruno", "wand"), 2, 5)
    assert battle["bruno"].wounds == 2


@pytest.mark.rule("SEE-3")
def test_nine_lines_run_from_the_eyes():
    bruno = orange("bruno", 50, base_cm=5, height_k=2)
    found = ask(sight.lines_to, blue("ana", 20), bruno, platform(10, 21, 1))
    assert (found.start, found.start_height) == ((20, 50), pytest.approx(1.9))
    ends = {tuple(round(n, 6) for n in (*line.end, line.end_height)) for line in found.lines}
    assert ends == {(50, y, height) for y in (48, 50, 52) for height in (0.4, 1.1, 1.8)}


@pytest.mark.rule("SEE-3")
@pytest.mark.parametrize(("height", "seen"), [(0.89, True), (0.9, False)])
def test_a_wall_that_touches_the_top_lines_stops_sight(height, seen):
    assert across(wall(35, height)).sight == seen


@pytest.mark.rule("SEE-3")
@pytest.mark.parametrize(("top", "seen"), [(49.51, True), (49.5, False)])
def test_one_line_past_a_corner_gives_sight(top, seen):
    # The line to the target's edge is 0.5 cm off the middle when it is half way there.
    assert across(wall(35, 2, top=top)).sight == seen


@pytest.mark.rule("SEE-3", "SEE-4")
@pytest.mark.parametrize(
    "arms", [(90, 270), (135, 225), (90, 270, 0), (90, 270, 180), (45, 135, 225, 315)]
)
def test_joints_never_leak_at_any_rotation(arms):
    joint, rng = (100, 50), random.Random(1)
    for turn in (0, 45, 90, *(rng.uniform(0, 360) for _ in range(40))):
        # Wedges that share nothing but the point which the middle lines are aimed at.
        wedges = [
            (joint, heading(joint, turn + arm - 4, 9), heading(joint, turn + arm + 4, 9))
            for arm in arms
        ]
        walls = [
            piece(f"arm-{index}", outline, height_k=2, solid=True, opaque=True)
            for index, outline in enumerate(wedges)
        ]
        table = set_out(
            scenario(blue("ana", 5), orange("bruno", *heading(joint, turn, 15)), *walls)
        )
        eye = tuple(2 * a - b for a, b in zip(joint, table["bruno"].at, strict=True))
        found = sight.nine_lines(table, eye, 0.9, table["bruno"], ["ana"])
        assert not found.sight and not found.fire, turn


@pytest.mark.rule("SEE-3", "SEE-7")
@pytest.mark.parametrize(
    ("blocker", "rule", "name"),
    [
        (wall(35, 2, id="barn"), "SEE-3", "Barn"),
        (orange("cai", 35), "SEE-3", "Cai"),
        (woods(30, 40), "SEE-3", "Woods"),
        (door(35), "SEE-3", "Door"),
        (wall(35, 2, id="glass", opaque=False), "SEE-4", "Glass"),
    ],
)
def test_a_blocked_shot_names_what_blocks_it(blocker, rule, name):
    battle = scene(blue("ana", 20), orange("bruno", 50), wall(25, 0.1), blocker)
    with refused(rule, name):
        battle.do(Attack("ana", "bruno"))


@pytest.mark.rule("SEE-3")
def test_one_who_lies_flat_is_hidden_by_a_low_wall():
    battle = scene(blue("ana", 20), orange("bruno", 50, con=2), orange("far", 190), wall(47))
    battle.do(Attack("ana", "bruno"), 2, 5)
    with refused("SEE-3"):
        battle.do(Attack("ana", "bruno"))


@pytest.mark.rule("SEE-3")
def test_sight_depends_on_the_spot_and_not_on_the_way_there():
    things = (orange("bruno", 50), wall(35, 2, top=49.6), woods(38, 42))
    battle = scene(blue("ana", 14, 55), *things)
    battle.do(Move("ana", ((14, 47), (20, 50))))
    assert sight.lines_to(battle.table, battle["ana"], battle["bruno"]) == across(*things[1:])


@pytest.mark.rule("SEE-4", "SEE-7")
@pytest.mark.parametrize("blocker", [wall(35, 2, solid=False), blue("bea", 35)])
def test_what_is_opaque_but_not_solid_lets_fire_through(blocker):
    found = across(blocker)
    assert (found.sight, found.fire) == (False, True)


@pytest.mark.rule("SEE-5", "ACT-2")
@pytest.mark.parametrize(("arc", "facing", "may"), [(180, 100, 1), (90, 140, 1), (90, 125, 0)])
def test_out_of_turn_the_target_must_be_within_the_firing_angle(arc, facing, may):
    bruno = orange("bruno", 50, facing=facing, kit=[weapon("gun", range_k=20, arc=arc)])
    battle = scene(blue("ana", 20), bruno, reactions=True)
    battle.do(Move("ana", ((23, 50),)))
    if may:
        assert battle.plan(Attack("bruno", "ana")).facing == facing
    else:
        with refused("SEE-5"):
            battle.do(Attack("bruno", "ana"))


@pytest.mark.rule("SEE-6")
def test_the_best_cover_adds_to_defence_and_to_nothing_else():
    covers = (wall(47, cover=2), wall(45, id="bags", cover=3), woods(30, 33))
    battle = scene(blue("ana", 20), orange("bruno", 50, defense=2), *covers)
    events = battle.do(Attack("ana", "bruno"), 4, 5)
    assert checks(events) == [("ana", "hit", 4), ("bruno", "defense", 5)]
    assert of(ev.Checked, events)[1].check.modifiers[0].about == "Bags"


@pytest.mark.rule("SEE-6")
@pytest.mark.parametrize(
    ("thing", "cover"),
    [
        (blue("bea", 45, 51.8), 1),
        (wall(23), 0),  # every line passes over it
        (wall(52), 0),
        (woods(15, 24), 0),
        (woods(47, 55), 1),
    ],
)
def test_cover_is_what_a_line_touches_bar_the_wood_that_the_shooter_is_in(thing, cover):
    found = across(thing).cover
    assert (found.value if found else 0) == cover


@pytest.mark.rule("SEE-6")
def test_melee_has_no_cover():
    battle = scene(blue("ana", 20, kit=[SWORD]), orange("bruno", 22.5), woods(21, 30))
    saving = of(ev.Checked, battle.do(Attack("ana", "bruno"), 2, 9, 5))[-1]
    assert (saving.check.purpose, modifiers(saving.check)) == ("defense", {})


@pytest.mark.rule("SEE-7")
@pytest.mark.parametrize(("bottom", "seen"), [(1.5, True), (0.71, False)])
def test_a_window_is_seen_through_between_sill_and_lintel(bottom, seen):
    assert across(wall(35, 0.7), wall(35, 2.2, id="lintel", bottom_k=bottom)).sight == seen


@pytest.mark.rule("SEE-7")
@pytest.mark.parametrize(
    ("spans", "seen"),
    [
        ([(30, 36)], True),
        ([(30, 36.01)], False),
        ([(25, 28), (40, 43)], True),
        ([(25, 29), (40, 43)], False),
        ([(30, 35), (31, 36)], True),
    ],
)
def test_sight_carries_a_set_depth_through_all_woods_together(spans, seen):
    assert across(*(woods(*span, id=f"wood-{span[0]}") for span in spans)).sight == seen


@pytest.mark.rule("SEE-7")
def test_an_open_door_is_absent():
    assert across(door(35, open=True)).crossed == ()


@pytest.mark.rule("MOV-8", "SEE-3")
def test_a_standable_piece_is_ignored_by_a_line_that_ends_inside_it():
    ledge = piece("ledge", box(40, 60, 50.5), height_k=0.3, solid=True, standable=True, cover=1)
    assert across(ledge).cover is None
    assert across(platform(45, 47, 0.35)).cover.value == 1


def slow_look(table, viewer, target):
    """Sight, fire and cover from SEE-3 to SEE-7, a line and a shape at a time."""
    ground = [(each, shapely.Polygon(each.polygon)) for each in table.terrain if not each.open]

    def level(miniature):
        spot = shapely.Point(miniature.at)
        return max((g.height_k for g, s in ground if g.standable and s.covers(spot)), default=0)

    solids = [(each, shape, each.bottom_k, each.height_k) for each, shape in ground]
    for each in table:
        if each not in (viewer, target) and not has_trait(table, each, "invisible"):
            disc = shapely.Point(each.at).buffer(each.radius, quad_segs=128)
            solids.append((None, disc, level(each), level(each) + each.profile.height_k))
    eye, eye_k = shapely.Point(viewer.at), level(viewer) + 0.9 * viewer.profile.height_k
    ahead = math.degrees(math.atan2(target.at[1] - eye.y, target.at[0] - eye.x))
    seen, shot, cover = False, False, 0
    for aside in (0, -0.8, 0.8):
        end = heading(target.at, ahead + 90, aside * target.radius)
        for share in (0.2, 0.55, 0.9):
            end_k, span = level(target) + share * target.profile.height_k, math.dist(viewer.at, end)
            side_on = shapely.LineString([(0, eye_k), (span, end_k)])
            opaque = solid = False
            depth = 0
            for thing, shape, bottom, top in solids:
                cut = shapely.LineString([viewer.at, end]).intersection(shape)
                if cut.is_empty or top <= bottom:
                    continue
                near, far = sorted(math.dist(viewer.at, point) for point in cut.coords)
                inside = side_on.intersection(shapely.box(near, bottom - 1e-9, far, top + 1e-9))
                if inside.is_empty or (
                    thing and thing.standable and inside.bounds[2] > span - 1e-6
                ):
                    continue
                if thing and thing.see_depth_k:
                    depth += (inside.bounds[2] - inside.bounds[0]) / (thing.see_depth_k * 3)
                else:
                    opaque |= thing is None or thing.opaque
                solid |= bool(thing and thing.solid)
                if thing is None or thing.solid or not shape.covers(eye):
                    cover = max(cover, thing.cover if thing else 1)
            seen, shot = seen or not (opaque or depth > 1), shot or not solid
    return seen, shot, cover


@pytest.mark.rule("SEE-3", "SEE-4", "SEE-6", "SEE-7")
@pytest.mark.parametrize("seed", range(8))
def test_sight_agrees_with_a_plain_loop(seed):
    rng = random.Random(seed)
    figures = [random_figure(rng, "blue", f"m{index}") for index in range(6)]
    table = set_out(scenario(*random_terrain(rng, 14), *figures))
    for viewer in table:
        for target in (each for each in table if each is not viewer):
            found = sight.lines_to(table, viewer, target)
            cover = found.cover.value if found.cover else 0
            assert (found.sight, found.fire, cover) == slow_look(table, viewer, target)
            assert bool(found.blocks_sight) != found.sight
            assert bool(found.blocks_fire) != found.fire
