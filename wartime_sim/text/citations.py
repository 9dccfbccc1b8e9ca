"""Which rule stands behind a modifier, a refusal or a log line, and whose word it is.

Most rules are part the book's and part ours, so an id alone does not say.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from wartime_sim.model.checks import Check, Modifier, Purpose
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.text import terms
from wartime_sim.text.language import say, signed, tr

Origin = Literal["book", "author", "ours"]

RULE_ID = r"\b[A-Z]{3}-\d+\b"
# The rules that we wrote, and the book's rules of which the log tells only what we added.
_TOLD_AS_OURS = frozenset({
    "SEE-7", "CHK-5", "RND-1", "RND-2", "RND-3", "RND-4", "MOV-10", "WND-9", "TAB-1", "TAB-2",
    "BAS-3", "SEE-2", "ACT-5", "MOV-4", "MOV-5", "COM-17", "MAG-1", "MAG-3", "WND-8",
})  # fmt: skip
_CHECK_RULES: dict[Purpose, str] = {
    "hit": "COM-1",
    "defense": "COM-1",
    "aim": "COM-7",
    "will": "PSY-1",
    "madness": "PSY-2",
    "obstacle": "MOV-8",
    "cast": "MAG-3",
    "resist": "MAG-2",
    "read": "MAG-5",
    "resuscitate": "WND-8",
}
# Any other refusal follows from a ruling of ours.
BOOK_REFUSALS = frozenset({
    "The base would overlap that of {name}.",
    "No line of sight. In the way: {name}.",
    "No line of fire. In the way: {name}.",
    "The target is outside the field of fire.",
    "{name} needs {attribute} {least}.",
    "It turns 45° at most after a step.",
    "At level 3 every step is a full one.",
    "At level 3 it turns only after a step.",
    "At level 3 a move must come between two other actions.",
    "Keep 1 K from {name}, or move into contact.",
    "There is no melee across levels.",
    "Shots cross levels only between 1 and 2.",
    "Too tall to cross without climbing: {name}.",
    "Too tall to cross or climb: {name}.",
    "{name} is out of the battle.",
    "Out of reach: {distance} K, and the spell reaches {most} K.",
    "A squadmate is in the line of fire: {name}.",
    "Acting by character, the members take their turns one by one.",
    "After a charge it may only fight or move.",
    "The nearest to the enemy must charge first.",
    "A coordinated attack needs a finisher and at least one more.",
    "First move to within one step of {name}.",
    "A circle cannot move. Reform it first.",
    "A formation needs four miniatures or more.",
    "A formation needs at least four members.",
    "A formation of fewer than four cannot fight.",
    "A formation acts as one, and cannot divide.",
    "A formation takes no out-of-turn actions.",
    "A formation moves only as a block.",
    "A formation goes straight ahead, and turns only after a step.",
    "A formation turns 45° at most after a step.",
    "A formation attacks only with its front.",
    "Divide all {n} dice, with at least one for each enemy while they last.",
    "Only medical care can restart {name}’s heart.",
})  # fmt: skip


class Citation(NamedTuple):
    rule: str
    origin: Origin
    about: str = ""  # what it explains, in the words that the player saw


Citations = Sequence[Citation]


def origin_name(origin: Origin) -> str:
    if origin == "ours":
        return tr("Our ruling")
    return tr("Book") if origin == "book" else tr("Author’s notes")


def told_origin(rule: str) -> Origin:
    """Of a log line that does not say otherwise."""
    return "ours" if rule in _TOLD_AS_OURS else "book"


def check_rule(check: Check, melee: bool = False) -> tuple[str, Origin]:
    if melee and check.purpose == "hit":
        return "COM-4", "book"
    if (check.purpose, check.attribute) == ("cast", "vol"):
        return "MAG-2", "book"
    rule = _CHECK_RULES.get(check.purpose, "ACT-5")
    return rule, "author" if check.purpose == "aim" else told_origin(rule)


def modifier_origin(modifier: Modifier) -> Origin:
    """The book names cover, traits and delayed care, but gives them no figures."""
    return "ours" if modifier.reason in ("cover", "trait", "arrest") else "book"


def cite_modifier(modifier: Modifier, scenario: Scenario | None) -> Citation:
    about = f"{terms.modifier_reason(modifier, scenario)} {signed(modifier.value)}"
    return Citation(modifier.rule, modifier_origin(modifier), about)


def cite_check(check: Check, scenario: Scenario, about: str, melee: bool = False) -> Citations:
    """Its modifiers first, since they are what a player asks about."""
    cited = [cite_modifier(each, scenario) for each in check.modifiers]
    if check.passing_faces != check.target:
        cited.append(Citation("CHK-2", "book", always(check)))
    return [*cited, Citation(*check_rule(check, melee), about)]


def always(check: Check) -> str:
    """Why a check passes on other faces than its total says."""
    return tr("a 1 always passes") if check.target < 1 else tr("a 10 always fails")


def refusal_origin(rule: str, template: str) -> Origin:
    """We added nothing to COM-1, which an attack without a weapon or a target falls under."""
    return "book" if template in BOOK_REFUSALS or rule == "COM-1" else "ours"


def cite_refusal(refusal: Refused, scenario: Scenario | None) -> Citation:
    origin = refusal_origin(refusal.rule, refusal.why.template)
    return Citation(refusal.rule, origin, say(refusal.why, scenario))


def written(citation: Citation) -> str:
    """As plain text, which `written_in` finds again in a tip or a message."""
    if not citation.rule:
        return citation.about
    return f"{citation.about} ({citation.rule}, {origin_name(citation.origin).lower()})".lstrip()


def ruled(sentence: str, rule: str, origin: Origin = "ours") -> str:
    """Why a control is greyed out, where there is no order yet to refuse."""
    return written(Citation(rule, origin, sentence))


@lru_cache(maxsize=64)
def written_in(text: str) -> Citations:
    origins: tuple[Origin, ...] = ("book", "author", "ours")
    named = {origin_name(each).lower(): each for each in origins}
    found = re.findall(rf"(?m)^(.*) \(({RULE_ID}), ([^()]+)\)$", text)
    return [Citation(rule, named[name], about) for about, rule, name in found if name in named]
