"""What each key of a file is called on a form, and what it does."""

from functools import cache

from wartime_sim.text.language import language, tr

Words = tuple[str, str]  # a label, and a tip


def words_for(context: str, key: str) -> Words | None:
    """The context is a section, such as "weapons", or an effect's name."""
    known = _words(language())
    return known.get(f"{context}.{key}") or known.get(key)


@cache
def _words(_language: str) -> dict[str, Words]:
    return _scenario() | _rules() | _terrain() | _units() | _aims() | _kit() | _effects()


def _scenario() -> dict[str, Words]:
    return {
        "name": (tr("Name"), tr("What the players see it called.")),
        "id": (tr("Name in the file"), tr("Only matters if you edit the file by hand.")),
        "briefing": (
            tr("Briefing"),
            tr("The story, and how to win. It is shown before the battle."),
        ),
        "army.briefing": (tr("Description"), tr("Who they are, and how they fight.")),
        "rounds": (tr("Rounds"), tr("The battle ends after this round.")),
        "catalogues": (
            tr("Catalogues"),
            tr("The bundled lists in use. Choosing something from one adds it."),
        ),
        "maluses": (
            tr("Madness"),
            tr("A fumbled madness check gives one of these traits (PSY-2)."),
        ),
        "size_cm": (tr("Size"), tr("The table’s width and depth.")),
        "ground": (tr("Ground"), tr("How the bare table looks.")),
        "table.picture": (tr("Background"), tr("A map or a photograph, laid under the terrain.")),
        "picture_at": (tr("Its top left corner"), tr("Where the background begins.")),
        "picture_size_cm": (tr("Its size"), tr("The background’s width and depth.")),
        "team": (tr("Allies"), tr("Allies win or lose together.")),
        "sides.colour": (tr("Colour"), tr("The colour of its bases.")),
        "exit_edge": (tr("Exit edge"), tr("Its miniatures may leave the table by this edge.")),
    }


def _rules() -> dict[str, Words]:
    cost = tr("What it costs in ENE.")
    return {
        "klik_cm": (tr("Scale: 1 K is"), tr("The length of a Klik. A human is 1 K tall.")),
        "charge_distance": (
            tr("Charge distance"),
            tr("Whether it is the least or the most run-up (COM-6)."),
        ),
        "heal_energy": (tr("Heal or repair"), cost),
        "potion_energy": (tr("Use a potion"), cost),
        "climb_energy": (tr("Climb 1 K"), cost),
        "force_energy": (tr("Force something"), cost),
        "leave_melee_energy": (tr("Leave a melee"), cost),
        "door_energy": (tr("Open or close a door"), cost),
        "loot_energy": (tr("Loot the fallen"), cost),
        "pivot_energy": (
            tr("Pivot on the spot"),
            tr("ENE for a formation or a transport (FRM-7)."),
        ),
        "form_energy": (tr("Form up or reform"), cost),
        "embark_energy": (tr("Get on or off a transport"), cost),
        "silent_move_factor": (tr("Silent moves cost"), tr("How many times the usual ENE.")),
        "formation_losses": (
            tr("Formation losses"),
            tr("Wounds pile on one member until then, and then on the next (FRM-8)."),
        ),
        "volley_ripostes": (
            tr("Ripostes against volleys"),
            tr("A critical defence hits the formation that fired (FRM-11)."),
        ),
        "transport_steps": (
            tr("Transport steps a round"),
            tr("The most, whoever drives (MOV-10)."),
        ),
        "grid": (tr("Play on squares"), tr("Squares of 1 K, with no formations (MOV-9).")),
        "wounds": (
            tr("Wounds"),
            tr("Detailed wounds bring injuries, a wound track and shock (WND-9)."),
        ),
        "round_seconds": (
            tr("Length of a round"),
            tr("For the minutes that detailed wounds count (WND-7)."),
        ),
        "real_dice": (
            tr("Roll real dice"),
            tr("The players roll their own dice and enter the results."),
        ),
    }


def _terrain() -> dict[str, Words]:
    return {
        "kind": (tr("Kind"), tr("It gives the usual values of everything below.")),
        "look": (tr("Drawn as"), tr("Only its picture. It changes no rule.")),
        "height_k": (tr("Height"), tr("A human is 1 K tall.")),
        "bottom_k": (tr("Underside"), tr("How far above the table it begins, as a lintel does.")),
        "solid": (tr("Solid"), tr("It stops fire and is an obstacle.")),
        "opaque": (tr("Blocks sight"), tr("Nobody sees through it.")),
        "cover": (tr("Cover"), tr("Added to the defence check of a target behind it.")),
        "difficulty": (tr("Difficulty"), tr("ENE for each step across it.")),
        "see_depth_k": (tr("Seen into for"), tr("How far sight carries into it, as in a wood.")),
        "standable": (tr("Can be stood on"), tr("Miniatures stand on its top.")),
        "slope": (tr("Is a slope"), tr("It is walked on to and off, without climbing.")),
        "unstable": (tr("Unstable footing"), tr("−1 to hit from it (COM-17).")),
        "climbable": (tr("Can be climbed"), tr("Otherwise miniatures must go round.")),
        "ladder": (tr("Is a ladder"), tr("A climb that touches it needs no check.")),
        "door": (
            tr("Is a door"),
            tr("It opens and closes. Closed, it stops sight, fire and moves."),
        ),
        "open": (tr("Starts open"), tr("The door is open when the battle begins.")),
        "locked": (tr("Locked"), tr("Only a marker, a trigger or a spell opens it.")),
        "barred": (tr("Barred"), tr("It must be forced.")),
        "label": (tr("Show its name"), tr("Its name is written on the table.")),
        "painted": (tr("Draw it"), tr("Turn this off if the background already shows it.")),
        "width_cm": (tr("Width"), tr("How thick the line is.")),
        "radius_cm": (tr("Radius"), tr("From the circle’s centre to its rim.")),
        "smooth": (tr("Rounded corners"), tr("It curves instead of turning sharply.")),
    }


def _units() -> dict[str, Words]:
    return {
        "side": (tr("Side"), tr("Who commands it.")),
        "profile": (tr("Profile"), tr("Its attributes, weapons and kit.")),
        "profiles": (tr("Members"), tr("One miniature for each profile listed.")),
        "members": (tr("Members"), tr("The miniatures in it, all of one side.")),
        "count": (tr("How many"), tr("The number of members.")),
        "at": (tr("Position"), tr("From the table’s top left corner.")),
        "facing": (tr("Facing"), tr("0° looks right, and 90° down.")),
        "leader": (tr("Leader"), tr("Victory can depend on downing leaders.")),
        "level": (tr("Starts at"), tr("One of the levels that its profile can use (MOV-4).")),
        "aboard": (tr("Rides in"), tr("A friendly transport that it starts in.")),
        "reserve": (
            tr("Waits for a trigger"),
            tr("It stays off the table until a trigger brings it on."),
        ),
        "arrives": (tr("Arrives in round"), tr("It waits in reserve until that round begins.")),
        "figure": (tr("Figure"), tr("The formation’s shape (FRM-1).")),
        "width": (tr("In each rank"), tr("How many members stand abreast.")),
        "colour": (tr("Colour"), tr("Its clothes or its paint. The base keeps its side’s colour.")),
        "picture": (tr("Own picture"), tr("A picture of yours, in place of the emblem.")),
    }


def _aims() -> dict[str, Words]:
    return {
        "casualty": (tr("For each casualty"), tr("Points to the enemy that last wounded it.")),
        "scoring.leader": (tr("For downing a leader"), tr("Points to the side that does it.")),
        "exit": (
            tr("For each that gets away"),
            tr("Points for a miniature that leaves by its side’s exit edge."),
        ),
        "ends_at_points": (
            tr("At a score of"),
            tr("The battle ends when a team has this many points."),
        ),
        "ends_on_leader": (
            tr("When a leader falls"),
            tr("The battle ends when any leader is downed."),
        ),
        "points": (tr("Points"), tr("What it adds to the score.")),
        "zones.points": (
            tr("Points a round"),
            tr("For the only team in it at a round’s end. With 0 it is only a place."),
        ),
        "markers.energy": (tr("Cost"), tr("What it costs in ENE.")),
        "markers.check": (tr("Check"), tr("What its user must pass.")),
        "attribute": (tr("Attribute"), tr("What the check uses.")),
        "requires": (tr("Requires at least"), tr("Whoever has less cannot use it.")),
        "sides": (tr("Who may use it"), tr("Every side, unless you list some.")),
        "opens": (tr("Opens"), tr("A door opens, even a locked one.")),
        "closes": (tr("Closes"), tr("A door closes, unless a base is in the way.")),
        "markers.will_check": (tr("Will check"), tr("Its user makes a will check.")),
        "ends_battle": (tr("Ends the battle"), tr("The battle is over once this is done.")),
        "carrier": (tr("Carried by"), tr("The miniature that starts with it.")),
        "goal": (
            tr("Bring it to"),
            tr("It scores on reaching this zone, or its carrier’s exit edge."),
        ),
        "round": (tr("Round"), tr("It happens as this round begins.")),
        "entered": (tr("Zone"), tr("It happens when a miniature enters this zone.")),
        "downed": (tr("Unit"), tr("It happens when this miniature, or all this group, is down.")),
        "used": (tr("Marker"), tr("It happens when this marker is used.")),
        "by": (tr("Set off by"), tr("Every side, unless you list some.")),
        "text": (tr("Tells the players"), tr("Shown on a card when it happens.")),
        "triggers.side": (tr("Points go to"), tr("The side that scores.")),
        "brings": (tr("Brings on"), tr("Units that wait in reserve until then.")),
        "winner": (tr("Winner"), tr("The side whose team wins.")),
    }


def _kit() -> dict[str, Words]:
    return {
        "like": (tr("Based on"), tr("It has the same values, except those that you change.")),
        "con": (
            "CON · " + tr("Constitution"),
            tr("Constitution: strength, and the wounds that it can take. A human has 4."),
        ),
        "agi": (
            "AGI · " + tr("Agility"),
            tr("Agility: shooting, fighting and moving. A human has 4."),
        ),
        "int": (
            "INT · " + tr("Intelligence"),
            tr("Intelligence: tasks, healing and spells. A human has 4."),
        ),
        "rea": ("REA · " + tr("Reaction"), tr("Reaction: how soon it acts. A human has 4.")),
        "vol": ("VOL · " + tr("Will"), tr("Will: keeping its nerve. A human has 4.")),
        "profiles.defense": (
            "DEF · " + tr("Defence"),
            tr("Its own defence, before protections. A total above CON is a penalty (COM-14)."),
        ),
        "fortune": ("FOR · " + tr("Fortune"), tr("Fortune to spend during the battle.")),
        "profiles.energy": ("ENE · " + tr("Energy"), tr("Energy to spend in each round.")),
        "base_cm": (tr("Base"), tr("Its base’s diameter.")),
        "role": (tr("Emblem"), tr("Only its picture. It changes no rule.")),
        "weapons": (tr("Weapons"), tr("Everyone has bare hands too.")),
        "protections": (tr("Protections"), tr("Their DEF adds to its own.")),
        "items": (tr("Items"), tr("Potions, scrolls and other things to carry.")),
        "traits": (tr("Traits"), tr("What sets it apart.")),
        "items.traits": (tr("Lends the traits"), tr("Whoever carries it has them.")),
        "spells": (tr("Spells"), tr("Those that it knows.")),
        "levels": (tr("Can go"), tr("The levels that it can use (MOV-4).")),
        "endurance": (tr("Endurance"), tr("For detailed wounds (WND-9).")),
        "mov": (
            tr("Transport’s step"),
            tr("More than 0 makes it a transport. 2 or 3 K plays well (MOV-10)."),
        ),
        "seats": (tr("Seats"), tr("How many ride it, the driver included.")),
        "profiles.open": (
            tr("Open-topped"),
            tr("Its riders can fire their own weapons, and be shot at."),
        ),
        "damage": (tr("Damage"), tr("Wounds from a failed defence.")),
        "range_k": (tr("Range"), tr("With 0 it is a melee weapon.")),
        "energy": (tr("Cost"), tr("What it costs in ENE.")),
        "area": (tr("Blast radius"), tr("With 0 it hits one target.")),
        "arc": (tr("Firing angle"), tr("How wide an arc it covers.")),
        "quality": (tr("Quality"), tr("A fumble wears it, and at 0 it breaks.")),
        "mount": (
            tr("Mounted towards"),
            tr("On a transport: the middle of its arc, clockwise from straight ahead."),
        ),
        "barrel_k": (tr("Barrel’s height"), tr("On a transport: the height that it fires from.")),
        "defense": ("DEF", tr("What it adds to its wearer’s defence.")),
        "potion": (tr("Healing potion"), tr("It heals when it is used.")),
        "spell": (tr("Holds the spell"), tr("Anyone may try to cast it from this (MAG-5).")),
        "charges": (tr("Charges"), tr("How many times its spell can be cast.")),
        "attributes": (tr("Adds to"), tr("Added to its bearer’s attributes.")),
        "will_check": (tr("Will check"), tr("One is due whenever its bearer activates (PSY-3).")),
        "size": (tr("Size"), tr("It sets the cost and the check, except on an enemy (MAG-3).")),
        "target": (tr("Cast on"), tr("What the mage aims it at.")),
        "spells.rounds": (
            tr("Lasts, in rounds"),
            tr("After the round that it is cast in. With 0 it lasts for good."),
        ),
        "effects": (tr("Effects"), tr("What it does.")),
    }


def _effects() -> dict[str, Words]:
    amount = (tr("By"), tr("Less than 0 makes it worse."))
    return {
        "change.attribute": (tr("Attribute"), tr("What changes.")),
        "change.by": amount,
        "bonus.by": amount,
        "check": (tr("Check"), tr("The kind of check that it applies to.")),
        "drain.energy": ("ENE", tr("How much the target loses.")),
        "distance_k": (tr("Distance"), tr("How far the target goes, away from the caster.")),
        "heal.wounds": (tr("Wounds"), tr("How many it removes.")),
        "trait": (tr("Trait"), tr("The one that it gives.")),
        "length_k": (tr("Length"), tr("Across the caster’s line.")),
        "width_k": (tr("Width"), tr("Along the caster’s line.")),
        "summon.profile": (
            tr("Profile"),
            tr("Its shape, kit and traits. It has half the mage’s attributes (MAG-4)."),
        ),
        "hard_to_kill.level": (tr("Level"), tr("Added to shock checks (WND-6).")),
    }
