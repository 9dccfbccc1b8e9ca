"""What the tactician cares about. Values are in victory points, and distances in K or ENE."""

# Miniatures
BODY = 1.0  # one that can fight for four more rounds, besides what its fall scores
FRESH = 0.5  # more for one that has yet to activate this round
VICTORY = 12.0  # whatever ends the battle with a winner
CARGO = 0.5  # the share of an objective's points that rides on its carrier
WOUND = 0.7  # the share of a miniature's worth that goes in proportion to its wounds
LATE_WOUND = (0.15, 0.4)  # likewise in the last round, and in the one before
INJURIES = (0.04, 0.2, 0.55, 0.7, 1.0)  # likewise for detailed wounds, by wound points
FINISH = 0.3  # the share that it is worth to put a casualty past reviving
REVIVAL = 0.85  # and to bring a friend round
BACK_BLOW = 0.95  # the weight of what its own attack in melee may cost it
LAST_STAND = 0.5  # likewise in the last round, if a casualty behind; further behind it is less
HALF_REVIVED = 0.6  # what counts of the wounds healed on a casualty, short of that
FRIENDLY_FIRE = 2.0  # how much more a friend's harm weighs than an enemy's
REPEAT = 0.9  # each further attack, whose target may be down by then

# Danger
CAUTION = 0.7  # the weight of the harm expected before its next activation
DARING = 0.75  # how much of that has gone by the last round, if its team is not ahead
DOUBT = 1.7  # the variance of the score that the last round brings, in casualties
FULL_ROUND = 12  # the activations that it takes to bring all of that
MOST_PRUDENCE = 1.8  # times what its own are worth, when well ahead
LAST_PRUDENCE = 5.0  # likewise in the last round
WITHDRAW = 1.25  # the prudence from which all who can keep out of reach
UNSEEN_STEPS = 4  # what an enemy is taken to walk to find a line to one out of sight
SHARING = 0.45  # a threat is divided by how many friends are under it, to this power
BRUNT = 0.08  # what still counts of the blows that a friend would take in its place
OPENING = 0.3  # the share of next round's blows that it is worth to be placed for
AMBUSH = 0.08  # for each ENE from where an advancing enemy will arrive too spent to strike
LEEWAY_ENE = 0.9  # that it aims to have in hand there
FIDGET = 0.03  # for each K that it shifts to get there
FORESTALLED = 0.2  # if one of them could strike it first after all
ASSAULT = 0.5  # what is left of its caution if the enemy will not come, unless its team is ahead
LISTLESS = 0.5  # what is left of the threat of a fighter who has shown no will to fight
FIGHTING_ROUNDS = 3  # that it leaves for the fight, unless its team is ahead
ELBOW, ELBOW_K = 0.06, 0.6  # for waiting on rough ground, or so near a friend as to hamper it
LINE_K = 1.2  # between fighters, when deploying
BUSY = 0.3  # what is left of the threat of an enemy in a melee
MOST_FOES = 8  # the nearest, which are all that are weighed

# A feint
WING_K = 3.0  # from the end of its zone to the middle of the main body
SHALLOW = 1.5  # how much more it minds being behind that than beside it
CLOSE_K = 0.7  # between those of the main body, when deploying
LURE = 0.15  # for each K that the decoy keeps half of the enemy from the main body
CAUGHT = 1.0  # for ending where an enemy can reach it
REJOINED_K = 5  # from a friend, within which it is a fighter like the rest

# Ground
HUNT = 0.03  # for each ENE nearer to the enemy, with no errand
DUTY = 2.5  # times that where the scenario has aims, which an enemy left alone would gain
PULL = 0.025  # for each ENE nearer to an errand, and each point of it
MOST_PULL = 0.25
ARRIVAL = 0.3  # the share of an errand for ending beside it
LEISURE = 0.7  # times the pull, with four rounds to spare
URGENT = 2.0  # times the pull, with no round to spare
HOLD = 0.8  # the share of a zone's points for standing in it
SECOND_HOLDER = 0.25  # and of that, when a friend is there already
PATIENCE = 0.1  # what is left of the hunt within the run of a fighter who will come anyway
STAND_OFF = 0.8  # the share of its range at which a shooter stops closing
COHESION = 2.5  # for ending linked to its squad
STRAYING = 0.15  # for each K beyond that
BLOCKING = 0.5  # for standing just ahead of a friendly formation
MAKE_WAY = 2.5  # for standing in the way of a friend who carries an objective
VANGUARD = 7  # how far it gets ahead of its party, while there is time
FOLLOWING = 0.1  # for each K from the foremost of its party
STEP = 0.003  # for each ENE spent on walking
SETTING_OFF = 0.02  # what a move must gain
SECOND_THOUGHTS = 0.08  # and a second in one activation

# Errands
KEY = 0.7  # the share of a prize that unlocking a door on the way is worth
LOCKSMITH = 2.0  # times an errand, for one whose spell opens a locked door
COMPANY = 0.45  # what is left of an errand for each unit already on it
SPARE_FETCHER = 0.2  # likewise for an objective, which only one can carry
PARTY = 0.85  # likewise, if it is for an objective that ends the battle
ESCORT = 0.4  # the share of an objective's points for keeping by the friend who carries it
LEADER_HOLDS = 0.15  # what is left of a zone for a leader whose fall scores
RUNNER = 0.7  # the share of a round's progress on an errand that is staked with the runner's life
LEAST_ERRAND = 0.45  # below this, a unit hunts instead
ROUND_K = 9  # how far a walker gets in a round
JAM_ENE = 30.0  # the longest detour that it takes round a melee in a passage
DOOR_ENE, BARRED_ENE, UNBAR_ENE, LOCKED_ENE, CLIMB_ENE = 1.0, 12.0, 18.0, 60.0, 18.0

# Spells, as shares of the worth of whom they are cast on
HEX = 0.06  # for each point of a change or a bonus
DRAIN = 0.04  # for each ENE
SHOVE = 0.25  # out of a melee or a zone
VEIL = 0.2
SUMMONING = 0.6  # in points, for each round that is left, up to three

EITHER_FIRST = 0.7  # what is left of a threat that must wait for next round's initiative

# Choices
LEAST_GAIN = 0.01  # below this an action is not worth its dice
WORTH_HASTE = 0.45  # attacks that are worth activating for before others
WORTH_STEEL = 0.12  # likewise in melee, where less is dealt
FORESTALL = 2.0  # how much more urgent is a melee with one who has yet to strike
FORTUNE_KEPT = 0.75  # the chance that a point of FOR will be needed against a heavy blow
SPARE_FORTUNE = 0.6  # the chance that an attack needs for FOR, which is better kept for defence
DETOUR_K = 2  # guessed for each base in the way, when choosing who activates
MOST_TOUCHED = 6  # the nearest enemies and patients, to whom a way is sought
MOST_CHECKED = 7  # estimates that are put to the rules, for each miniature in a decision
