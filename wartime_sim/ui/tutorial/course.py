"""The lessons, in order. Each is played on the table of its id in `assets/tutorial/`."""

from wartime_sim.model import orders
from wartime_sim.text.language import tr
from wartime_sim.ui.tutorial.lesson import Give, Lesson, PointAt, Step, Zoom

_END = Give(order=orders.EndActivation(), button="end")


def course() -> tuple[Lesson, ...]:
    """Worded in the player's language."""
    return (_moving(), _sight(), _shooting(), _melee(), _reactions(), _squads(), _formations())


def _moving() -> Lesson:
    steps = (
        Step(
            lambda f: tr(
                "Welcome to WARTIME. A few short lessons, about ten minutes in all, will get you "
                "ready for a real battle. The blue miniatures are yours."
            ),
            tr("Turn the mouse wheel over the table to zoom in, or press +."), Zoom(closer=True),
        ),
        Step(
            lambda f: tr(
                "While you are close, drag with the right button or use the arrow keys to look "
                "around. Try it, and then come back."
            ),
            tr("Press the marked button to see the whole table."), Zoom(closer=False),
        ),
        Step(
            lambda f: tr(
                "In each round every unit activates once, and the top bar shows the order. The "
                "quickest go first: those with the highest REA, short for reaction. Marta and Ivo "
                "both have REA {rea}, so you choose.",
                rea=f.value("marta", "rea"),
            ),
            tr("Click Marta to activate her."), Give("marta", orders.Activate("marta")), "RND-2",
        ),
        Step(
            lambda f: tr(
                "Marta has {ene} ENE (energy) to spend this round. A step is 1 Klik, or K, which "
                "is {cm} cm, and on open ground it costs 1 ENE. Point at the ground to see the "
                "route and its cost.",
                ene=f.energy("marta"), cm=f.table.klik,
            ),
            tr("Click inside the ring to walk there."), Give((26, 20)), "MOV-1",
        ),
        Step(
            lambda f: tr(
                "That cost {spent} ENE (part of a step counts as a whole one), and her card "
                "shows the {ene} that remain. The green line shows how far she can still walk: "
                "less far in the marsh, where each step costs double.",
                spent=f.spent, ene=f.energy("marta"),
            ),
            tr("Click inside the ring to wade in."), Give((30.8, 23.6)), "MOV-3",
        ),
        Step(
            lambda f: tr(
                "Half the distance for the same {spent} ENE. If you regret a move, Undo takes it "
                "back. There is no need to spend everything: what is left can pay for a reaction "
                "later.",
                spent=f.spent,
            ),
            tr("Press End to finish her activation."), _END, "RND-3",
        ),
        Step(
            lambda f: tr(
                "Now it is Ivo’s turn. Most battles are won on points, and gold zones give them. "
                "At the end of each round, this one gives {points} points to the only team with a "
                "base in it.",
                points=f.table.scenario.zone("camp").points,
            ),
            tr("Click inside the ring to take the zone."), Give((14.5, 29)), "RND-4",
        ),
        Step(
            lambda f: tr(
                "The zone takes your colour, but one enemy inside would stop it from scoring. The "
                "round ends when everyone has acted. That is the whole rhythm of the game: "
                "activate, spend, end."
            ),
            tr("Press End, and watch the points at the top right."), _END, "RND-1",
        ),
        Step(
            lambda f: tr(
                "The zone has scored {points} points, and round {round} refills everyone’s ENE. "
                "Whoever has the most points after the last round wins. Some battles also give "
                "them for casualties, or for carrying off an objective.",
                points=f.scored, round=f.table.round,
            ),
            rule="RND-4", shows="score:blue",
        ),
    )  # fmt: skip
    return Lesson("moving", tr("First steps"), (), steps)


def _sight() -> Lesson:
    steps = (
        Step(
            lambda f: tr(
                "A miniature’s field of view is the 180° in front of it, out to REA × 5 K: for "
                "Marta, {k} K. The ground that she sees is lit. She has heard something behind "
                "her, and turning is free.",
                k=5 * f.value("marta", "rea"),
            ),
            tr("With the left mouse button, drag from Marta to the ring."),
            Give((31, 23), orders.Face("marta", 0)), "SEE-1",
        ),
        Step(
            lambda f: tr(
                "She faces the right way now, but the ruin is taller than she is. Hatched ground "
                "is in her field of view and yet hidden from her. You can see the lookout there; "
                "can she?"
            ),
            tr("Point at the lookout, without clicking."), PointAt("lookout"), "SEE-3",
        ),
        Step(
            lambda f: tr(
                "No: the card names what is in the way, and its side view shows why. Without a "
                "clear line she cannot shoot him. She must go round the wall."
            ),
            tr("Click inside the ring."), Give((34, 11)), "SEE-4",
        ),
        Step(
            lambda f: tr(
                "Now the lookout stands on lit ground, and she has him in sight. Before any move, "
                "the card by the pointer tells you which enemies would see you there. Walls and "
                "woods are your friends."
            ),
            rule="SEE-3",
        ),
    )  # fmt: skip
    return Lesson("sight", tr("Seeing and being seen"), (), steps)


def _shooting() -> Lesson:
    steps = (
        Step(
            lambda f: tr(
                "Every check is one ten-sided die, and low is good. A shot takes two: Marta hits "
                "on her AGI (agility) of {agi} or less, and then the target tries to roll its DEF "
                "(defence) or less.",
                agi=f.value("marta", "agi"),
            ),
            tr("Point at the lookout behind the sandbags."), PointAt("lookout"), "COM-7",
            shows="attribute:AGI",
        ),
        Step(
            lambda f: tr(
                "This card gives both checks. The sandbags are cover, and add {cover} to his "
                "defence: only {chance} to wound him. That counts criticals and fumbles: if she "
                "rolls a 1 she ignores cover and adds a wound, and if he rolls a 10 he takes one "
                "more.",
                cover=f.cover("sandbags"), chance=f.to_wound("marta", "lookout"),
            ),
            tr("Now point at the raider in the open."), PointAt("raider"), "SEE-6",
        ),
        Step(
            lambda f: tr(
                "With no cover the chance is {chance}: a far better target. A rifle shot costs "
                "{cost} of her {ene} ENE. In these lessons the dice are set beforehand.",
                chance=f.to_wound("marta", "raider"), cost=f.weapon("marta").energy,
                ene=f.energy("marta"),
            ),
            tr("Click the raider to shoot."), Give("raider"), "COM-1",
        ),
        Step(
            lambda f: tr(
                "She rolled {face} and needed {target} or less: a miss. The log on the right "
                "keeps every die. With {ene} ENE left, she can try again.",
                face=f.rolls[0].face, target=f.rolls[0].target, ene=f.energy("marta"),
            ),
            tr("Click the raider again."), Give("raider"), "CHK-1", shows="entries",
        ),
        Step(
            lambda f: tr(
                "She hit with a {hit}, and he failed his defence with a {defence}. The rifle "
                "deals {wounds} wounds, as many as his CON (constitution), so he is down; "
                "twice as many would kill him. A 1 always passes and a 10 always fails.",
                hit=f.rolls[0].face, defence=f.rolls[1].face, wounds=f.wounds,
            ),
            rule="COM-2", shows="entries",
        ),
    )  # fmt: skip
    return Lesson("shooting", tr("Cover and shooting"), (8, 3, 9), steps)


def _melee() -> Lesson:
    steps = (
        Step(
            lambda f: tr(
                "In a melee both fighters roll AGI, and the lower roll that passes wins. A "
                "straight run of 4 steps or more is a charge: +2 to hit and +2 damage. Nuño has "
                "just the room for one."
            ),
            tr("Click the troll to charge it."), Give("troll"), "COM-6",
        ),
        Step(
            lambda f: tr(
                "Both passed, but Nuño’s {ours} beat the troll’s {theirs}. It failed its defence "
                "and took {wounds} wounds; {con} will fell it. Their bases touch, so they are "
                "engaged: neither can just walk away.",
                ours=f.rolls[0].face, theirs=f.rolls[1].face, wounds=f.wounds,
                con=f.value("troll", "con"),
            ),
            tr("Click the troll to strike again."), Give("troll"), "COM-4",
        ),
        Step(
            lambda f: tr(
                "He rolled {face} and needed {target} or less. But heroes have FOR (fortune): one "
                "point rolls a failed die again. It never comes back, and using it calls for a "
                "check of his VOL (will), which is {vol}. Failing that can cost him his turn.",
                face=f.rolls[0].face, target=f.rolls[0].target, vol=f.value("nuno", "vol"),
            ),
            tr("Spend his FOR to roll again."), Give(order=orders.SpendFortune(), button="spend"),
            "CHK-5", shows="attribute:VOL",
        ),
        Step(
            lambda f: tr(
                "A {face}, and the troll falls. Melee cuts both ways: had the troll won the roll, "
                "Nuño would have had to defend. Charge when you can, and bring friends, as "
                "numbers add to your check.",
                face=f.rolls[0].face,
            ),
            rule="COM-5",
        ),
    )  # fmt: skip
    return Lesson("melee", tr("Melee"), (2, 4, 7, 8, 6, 3, 9, 2), steps)


def _reactions() -> Lesson:
    steps = (
        Step(
            lambda f: tr(
                "A raider is hiding behind the house, out of Marta’s sight. She need not go after "
                "him. ENE that she keeps can pay for a reaction during the enemy’s turn."
            ),
            tr("Press End, and keep all her ENE."), _END, "RND-3",
        ),
        Step(
            lambda f: tr(
                "He breaks cover, and his move stops as soon as she sees him. A reaction costs "
                "double, {cost} ENE for this shot, and is at −2. But it comes before he can do "
                "anything.",
                cost=2 * f.weapon("marta").energy,
            ),
            tr("Press Rifle to fire at him."),
            Give(order=orders.Attack("marta", "raider"), button="react:marta:rifle"), "ACT-2",
        ),
        Step(
            lambda f: tr(
                "She needed {target} or less, and rolled {face}. In a real battle the enemy does "
                "the same to you, so mind who is watching when you cross open ground. Standing "
                "orders, on her card, set when you are asked.",
                target=f.rolls[0].target, face=f.rolls[0].face,
            ),
            rule="ACT-2", shows="standing",
        ),
    )  # fmt: skip
    dash = orders.Move("raider", ((54, 19), (43, 24)))
    return Lesson("reactions", tr("Reactions"), (2, 9), steps, foe=dash)


def _squads() -> Lesson:
    steps = (
        Step(
            lambda f: tr(
                "These {n} riflemen are a squad: they activate together, and one order moves them "
                "all. Each finds its own way, and a ghost shows where it will stand.",
                n=len(f.table.standing("patrol")),
            ),
            tr("Click inside the ring to move up to the wall."), Give((25, 13.5), radius_cm=3),
            "SQD-4",
        ),
        Step(
            lambda f: tr(
                "Each has paid for its own steps, and has {ene} ENE left. A squad fires together "
                "too, and spreads its shots over an enemy squad. Nobody can shoot through a "
                "squadmate, so keep them abreast.",
                ene=f.energy("patrol"),
            ),
            tr("Click any of the raiders to open fire."), Give("raiders"), "SQD-3",
        ),
        Step(
            lambda f: tr(
                "{n} shots with one click. The lines between your riflemen are their links, and "
                "none may be longer than a step. A squad that ends its activation with a broken "
                "chain splits up.",
                n=sum(each.check.purpose == "hit" for each in f.rolls),
            ),
            tr("The chain is whole: press End."), _END, "SQD-1",
        ),
        Step(
            lambda f: tr(
                "Round {round} begins, and they have {ene} ENE again. So far they have acted “By "
                "ENE”: all spend it together. “By character”, each spends its own before the next "
                "begins. “Mixed” starts together, and goes on one by one.",
                round=f.table.round, ene=f.energy("patrol"),
            ),
            tr("Press By character."),
            Give(order=orders.ActByCharacter("patrol"), button="way:character"), "SQD-4",
        ),
        Step(
            lambda f: tr(
                "In a battle you would now command one rifleman at a time. While they act By ENE, "
                "“Coordinate” is for a tough enemy: the others spend all their ENE trying to lower "
                "its DEF, and then one attacks. The buttons beside it split a squad, join two, or "
                "form ranks."
            ),
            rule="SQD-7", shows="coordinate",
        ),
    )  # fmt: skip
    return Lesson("squads", tr("Squads"), (3, 8, 7, 4, 2, 9, 2, 8, 2, 4, 7), steps)


def _formations() -> Lesson:
    steps = (
        Step(
            lambda f: tr(
                "A formation stands in ranks and acts as one miniature. It fights only with its "
                "front, the bold edge with barbs, and it never reacts. Turning on the spot is no "
                "longer free: a pivot costs {cost} ENE.",
                cost=f.table.scenario.rules.pivot_energy,
            ),
            tr("Click inside the ring to face the enemy."), Give((31, 28)), "FRM-1",
        ),
        Step(
            lambda f: tr(
                "It marches straight ahead, and turns at most 45° after each step. That makes it "
                "slow to answer a threat from the side. The pikemen are still facing the wrong "
                "way."
            ),
            tr("Click inside the ring to march."), Give((23, 28), radius_cm=1.8), "FRM-7",
        ),
        Step(
            lambda f: tr(
                "Their flank is before you. A flank attack gets +2 to hit, and they cannot strike "
                "back; from the rear, the damage is doubled too. Each of your {n} men rolls a "
                "die.",
                n=len(f.table.standing("company")),
            ),
            tr("Click the pikemen to charge."), Give("pikes"), "FRM-13",
        ),
        Step(
            lambda f: tr(
                "The tray sorts the dice: misses drop out, and each hit has its defence beneath "
                "it. A formation’s wounds are added up, and go to one man until he dies at "
                "twice his CON, then to the next: {n} pikemen fall. You now know enough to win a "
                "battle.",
                n=f.fallen("pikes"),
            ),
            rule="FRM-8",
        ),
    )  # fmt: skip
    blows, defences = (4, 9, 2, 7, 5, 3, 9, 8, 6, 2, 9, 5), (7, 2, 9, 5, 3, 8, 6, 2, 4)
    return Lesson("formations", tr("Formations"), blows + defences, steps)
