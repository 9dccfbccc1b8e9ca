"""A small scenario for the tests of wording, logs and replays."""

from wartime_sim.model.profiles import Item, Profile, Trait, Weapon
from wartime_sim.model.scenario import Marker, Placement, Scenario, Side, Zone
from wartime_sim.model.terrain import Terrain

SQUARE = ((50, 30), (51, 30), (51, 34), (50, 34))
SCENE = Scenario(
    name="The Ford",
    size_cm=(120, 80),
    sides=(
        Side(id="blue", name="Blue", team="blue"),
        Side(id="orange", name="Orange", team="raiders"),
        Side(id="green", name="Green", team="raiders"),
    ),
    terrain=(Terrain(id="gate", name="Gate", polygon=SQUARE, door=True),),
    weapons={"rifle": Weapon(id="rifle", name="Rifle", damage=4, range_k=24)},
    items={"tonic": Item(id="tonic", name="Tonic", potion=True)},
    traits={"jumpy": Trait(id="jumpy", name="Jumpy")},
    profiles={
        "p": Profile(id="p", name="Trooper", fortune=1, weapons=("rifle",), items=("tonic",))
    },
    miniatures=(
        Placement(id="ana", name="Ana", side="blue", profile="p", at=(20, 40)),
        Placement(id="bruno", name="Bruno", side="orange", profile="p", at=(60, 40)),
        Placement(id="boss", name="<b>{name}</b> 戦", side="green", profile="p", at=(70, 40)),
    ),
    zones=(Zone(id="ford", name="Ford", polygon=SQUARE),),
    markers=(Marker(id="radio", name="Radio", at=(10, 10)),),
    translations={"es": {"Ford": "Vado", "Rifle": "Fusil", "low wall": "muro bajo"}},
)
