"""Every kind of edit, with arguments chosen by chance."""

from wartime_sim.editor import (
    clipboard,
    forces,
    picking,
    sections,
    shapes,
    squares,
    terrain,
    transforms,
)
from wartime_sim.editor.presets import presets
from wartime_sim.editor.tree import ON_TABLE, UNITS, Thing, entries, put, things_in
from wartime_sim.editor.view import view_of

TEXTS = ['Ñu "bravo"', "a\\b # no comment", "戦", "two\nlines\n", "'''", '"""\n"', "\x7f\t", ""]
PROFILES = ["rifleman", "sergeant", "medic", "lorry"]
KEYS = [
    ("name", TEXTS), ("cover", [None, 0, 3, 99]), ("kind", ["door", "woods", "wall"]),
    ("facing", [None, 45.5]), ("figure", ["circle", "rectangle"]), ("width", [None, 2]),
    ("side", ["blue", "orange"]), ("at", [None, [30, 30]]), ("aboard", [None]), ("door", [True]),
    ("arrives", [None, 2]), ("count", [5]), ("profile", PROFILES), ("colour", ["orange"]),
]  # fmt: skip
PLACES = [
    (("briefing",), TEXTS), (("rules", "klik_cm"), [None, 2.5]), (("rules", "grid"), [None, True]),
    (("scoring", "casualty"), [None, 2]), (("table", "ground"), [None, "stone"]),
    (("translations", "es", "Ñu"), [None, *TEXTS]), (("profiles", "new-1", "requires"), [{}]),
    (("spells", "zap", "effects"), [["hide"], [{"effect": "push", "distance_k": 2}]]),
]  # fmt: skip


def random_edit(tree, chance):
    def spot():
        return (round(chance.uniform(5, 85), 2), round(chance.uniform(5, 55), 2))

    def some(*where, most=4):
        section = chance.choice([each for each in where or ON_TABLE if entries(tree, each)] or [""])
        found = things_in(tree, section) + chance.choice(([], things_in(tree, *where or ON_TABLE)))
        return chance.sample(found, min(len(found), chance.randint(1, most)))

    def one(*where):
        return (some(*where) or [Thing("sides", 0)])[0]

    def shape():
        points = [spot() for _ in range(4)]
        forms = (shapes.polygon(points[:3]), shapes.line(points[:2], 2), shapes.circle(spot(), 4))
        return chance.choice((*forms, shapes.rectangle(*points[:2])))

    def value(options):
        key, values = chance.choice(options)
        return key, chance.choice(values)

    def rename(thing):
        old = view_of(tree).id_of(thing) or ""
        return sections.renamed(tree, thing.section, old, f"Ñ{chance.randrange(99)}")

    def on_wall():
        return chance.choice(transforms.vertices(tree, one("terrain")) or [spot()])

    side, pick = chance.choice([e["id"] for e in entries(tree, "sides")] or ["blue"]), chance.choice
    edits = [
        lambda: terrain.add_preset(tree, pick(presets()).id, spot(), chance.randrange(9)),
        lambda: terrain.add_terrain(tree, pick(["wall", "woods"]), shape()),
        lambda: terrain.cut_opening(tree, on_wall(), pick(["door", "window", "gap"])),
        lambda: terrain.switch_opening(tree, one("terrain")),
        lambda: transforms.moved(tree, some(), (chance.uniform(-9, 9), 1 / 3)),
        lambda: transforms.moved(tree, picking.things_at(tree, spot(), 3, inside=True), (1, 1)),
        lambda: transforms.rotated(tree, some(), pick([90, 33])),
        lambda: transforms.scaled(tree, some(), pick([0.5, (1.2, 0.8)])),
        lambda: transforms.mirrored(tree, picking.whole_of(tree, one()), pick("xy")),
        lambda: transforms.vertex_moved(tree, one(), chance.randrange(3), spot()),
        lambda: transforms.vertex_added(tree, one(), 0, spot()),
        lambda: transforms.vertex_deleted(tree, one(), 1),
        lambda: transforms.table_resized(tree, (130, 90), pick([True, False])),
        lambda: squares.squared(tree),
        lambda: clipboard.duplicated(tree, some()),
        lambda: clipboard.pasted(tree, clipboard.copy(tree, some()), spot()),
        lambda: clipboard.mirrored_across(tree, some(), pick(["turn", "x"])),
        lambda: sections.deleted(tree, some()),
        lambda: sections.deleted(tree, picking.things_within(tree, spot(), spot())),
        lambda: sections.reordered(tree, some(), pick(["front", "back"])),
        lambda: sections.added(tree, pick(["sides", "triggers", "markers", "objectives", "zones"])),
        lambda: sections.side_removed(tree, Thing("sides", 2)),
        lambda: sections.set_deployment(tree, side, shape()),
        lambda: sections.set_key(tree, some(), *value(KEYS)),
        lambda: sections.set_key(tree, some(*UNITS), *value(KEYS)),
        lambda: sections.defined(tree, "weapons", {"damage": 2}, pick(TEXTS))[0],
        lambda: sections.undefined(tree, "weapons", pick([*tree.get("weapons", ()), "x"])),
        lambda: rename(one()),
        lambda: put(tree, *value(PLACES)),
        lambda: forces.place(tree, side, pick(PROFILES), pick([None, spot(), spot()])),
        lambda: forces.place_squad(tree, side, chance.choices(PROFILES[:3], k=3), spot()),
        lambda: forces.place_formation(tree, side, "rifleman", 6, spot(), "diamond"),
        lambda: forces.as_squad(tree, some(*UNITS)),
        lambda: forces.as_formation(tree, some(*UNITS, most=6), "rectangle", 3),
        lambda: forces.ungrouped(tree, some(*UNITS)),
        lambda: forces.itemised(tree, one(*UNITS)),
        lambda: forces.put_aboard(tree, some(*UNITS, most=1), one("miniatures")),
        lambda: forces.set_down(tree, some(*UNITS), pick([None, spot()])),
        lambda: forces.left_to_deploy(tree, some(*UNITS)),
    ]
    return pick(edits)()
