"""What the battle log panel says of detailed wounds, shock and damaged transports."""

from wartime_sim.model import events as ev
from wartime_sim.model.injuries import BOXES, Hurt, Injury, Location, Severity, Track
from wartime_sim.model.table import Miniature, Table
from wartime_sim.text.language import signed, tr, trn
from wartime_sim.text.lines import Line, wounds_taken
from wartime_sim.text.terms import unit_name


def severity_name(severity: Severity) -> str:
    return {
        "none": tr("Unhurt"),
        "bruises": tr("Bruises only"),
        "light": tr("Light injury"),
        "serious": tr("Serious injury"),
        "grave": tr("Grave injury"),
        "mortal": tr("Mortal injury"),
    }[severity]


def location_name(location: Location) -> str:
    return {
        "head": tr("head"),
        "torso": tr("torso"),
        "arms": tr("arms"),
        "legs": tr("legs"),
        "body": tr("whole body"),
    }[location]


def injury_name(injury: Injury) -> str:
    kind = tr("blunt") if injury.blunt else tr("lethal")
    return f"{severity_name(injury.severity)} ({location_name(injury.location)}, {kind})"


def condition(miniature: Miniature) -> str:
    """How one with a track is doing, during the battle or after it."""
    track = miniature.track
    if track.fate == "lost":
        return tr("Died despite care")
    if track.fate == "untended":
        return tr("Died with nobody to help")
    if miniature.status in ("dead", "removed"):
        return tr("Killed")
    if track.shock == "arrest":
        return tr("In cardiac arrest")
    if track.fate == "saved":
        state = tr("Pulled through")
    elif track.shock == "out_cold" or miniature.casualty:
        state = tr("Out cold")
    elif track.dazed:
        state = tr("In shock")
    else:
        state = tr("Hurt") if track.marked or track.injuries else tr("Unhurt")
    return tr("{state}, with lasting harm", state=state) if track.lasting_harm else state


def heading(event: ev.Wounds) -> Line | None:
    """The title of the entry that the event opens, if it does."""
    opens = isinstance(event, ev.AftermathBegan)
    return Line(tr("After the battle"), rule="WND-8") if opens else None


def lines(event: ev.Wounds, table: Table) -> list[Line]:
    """`table` is the one before the event."""
    if isinstance(event, ev.AftermathBegan):
        return []
    was, name = table[event.unit], unit_name(event.unit, table)
    match event:
        case ev.Injured():
            return _injured(event, name)
        case ev.ShockDue(_, cause):
            why = {
                "injury": tr("a serious or grave injury"),
                "full_track": tr("a new injury on a full track"),
                "effort": tr("hard effort on a full track"),
                "minute": tr("another minute on a full track"),
            }[cause]
            text = tr("{name} checks for shock: {why}", name=name, why=why)
            return [Line(text, "dim", rule="WND-6" if cause == "injury" else "WND-7")]
        case ev.Shocked():
            return [_shocked(event, was, name)]
        case ev.Tended():
            return _tended(event, was, name)
        case ev.Worsened():
            return [_worsened(event, was, name)]
        case ev.HarmSettled(_, rounds, lasting):
            why = trn(
                "{n} or less, for {n} round of arrest",
                "{n} or less, for {n} rounds of arrest",
                rounds,
            )
            if lasting:
                text = tr("{name} is left with lasting harm", name=name)
            else:
                text = tr("{name} escapes lasting harm", name=name)
            return [Line(text, "harm" if lasting else "good", detail=why, rule="WND-8")]
        case ev.BlewUp(_, damage):
            text = tr(
                "Blast of {name}: damage {damage}, out to {k} K",
                name=name, damage=damage, k=was.profile.mov,
            )  # fmt: skip
            why = tr("Its DEF, at most 10, out to its MOV")
            return [Line(text, "harm", detail=why, rule="COM-3")]


def _marks(wounds: int, bruises: int) -> str:
    parts = [trn("{n} wound point", "{n} wound points", wounds)] * bool(wounds)
    parts += [trn("{n} bruise", "{n} bruises", bruises)] * bool(bruises)
    return ", ".join(parts)


def _track_line(track: Track, name: str) -> Line:
    text = tr("{name}: {marked} of {boxes} boxes", name=name, marked=track.marked, boxes=BOXES)
    if track.penalty:
        text = tr("{boxes}, {penalty} to checks", boxes=text, penalty=signed(track.penalty))
    return Line(text, "dim", detail=_marks(track.wounds, track.bruises), rule="WND-5")


def _sum(hurt: Hurt) -> str:
    success = signed(hurt.success)
    if hurt.dice:
        source = tr("dice {n} ({a} − {b})", n=success, a=hurt.dice[0], b=hurt.dice[1])
    elif hurt.hit:
        value, face = float(hurt.hit[0]), hurt.hit[1]
        source = tr(
            "success {n} (needed {value}, rolled {face})", n=success, value=value, face=face
        )
    else:
        source = tr("automatic hit {n}", n=success)
    resisted, whole = signed(-hurt.resisted), signed(hurt.endurance)
    if hurt.blunt:
        body = tr("Endurance {n} (all of {whole})", n=resisted, whole=whole)
    else:
        body = tr("Endurance {n} (half of {whole})", n=resisted, whole=whole)
    return ", ".join((tr("Attack {n}", n=signed(hurt.weapon)), source, body))


def _injured(event: ev.Injured, name: str) -> list[Line]:
    hurt, damage = event.hurt, float(event.hurt.damage)
    if hurt.blunt:
        text = tr("{name}: blunt damage {damage}", name=name, damage=damage)
    else:
        text = tr("{name}: lethal damage {damage}", name=name, damage=damage)
    told = [Line(text, detail=_sum(hurt), rule="WND-1")]
    if not hurt.levels:
        return [*told, Line(tr("{name} shrugs it off", name=name), "dim", rule="WND-2")]
    levels = trn("{n} damage level", "{n} damage levels", hurt.levels)
    if hurt.blunt:
        why = tr("A level per 3 damage, rounded up. Half are wound points, and the rest bruises.")
    else:
        why = tr("A level per 3 damage, rounded up. A wound point each, and half as many bruises.")
    marks = _marks(hurt.wounds, hurt.bruises)
    told.append(Line(f"{levels}: {marks}", "harm", detail=why, rule="WND-3"))
    if hurt.wounds:
        told.append(Line(injury_name(event.track.injuries[-1]), "harm", rule="WND-4"))
    if event.status == "dead":
        return [*told, Line(tr("{name} dies", name=name), "harm", rule="WND-4")]
    return [*told, _track_line(event.track, name)]


def _shocked(event: ev.Shocked, was: Miniature, name: str) -> Line:
    first, second = event.dice
    parts = [
        tr("dice {n} ({a} − {b})", n=signed(first - second), a=first, b=second),
        tr("Endurance {n}", n=signed(event.endurance)),
        *[tr("Hard to Kill {n}", n=signed(event.hard_to_kill))] * bool(event.hard_to_kill),
        *[tr("track {n}", n=signed(event.penalty))] * bool(event.penalty),
    ]
    if event.result == "arrest":
        text, band = tr("{name}’s heart stops", name=name), tr("−3 or less")
    elif event.result == "out_cold":
        text, band = tr("{name} is out cold", name=name), tr("−1 or −2")
    else:
        band = tr("0 or more")
        if not was.active:
            text = tr("{name} gets no worse", name=name)
        elif event.track.dazed:
            text = tr("{name} stays up, but loses this round’s ENE and the next’s", name=name)
        else:
            text = tr("{name} stays up, but loses this round’s ENE", name=name)
    detail = tr(
        "Total {total} ({band}): {working}",
        total=float(event.total), band=band, working=", ".join(parts),
    )  # fmt: skip
    return Line(text, "plain" if event.result == "none" else "harm", detail=detail, rule="WND-6")


def _tended(event: ev.Tended, was: Miniature, name: str) -> list[Line]:
    old, new = was.track, event.track
    texts = []
    if old.shock == "arrest" and new.shock != "arrest":
        texts.append(tr("{name}’s heart beats again", name=name))
    if new.fate == "saved":
        texts.append(tr("{name} pulls through", name=name))
    if marks := _marks(old.wounds - new.wounds, old.bruises - new.bruises):
        texts.append(tr("{name} is rid of {marks}", name=name, marks=marks))
    if event.status == "active" and not was.active:
        texts.append(tr("{name} comes round", name=name))
    told = [Line(text, "good", rule="WND-8") for text in texts]
    return [*told, _track_line(new, name)] if marks else told


def cure_summary(event: ev.Healed | ev.Tended, table: Table) -> str:
    """What a potion would do. `table` is the one before the event."""
    was = table[event.unit]
    if isinstance(event, ev.Healed):
        parts = [trn("heals {n} wound", "heals {n} wounds", event.wounds)]
    else:
        old, new = was.track, event.track
        marks = _marks(old.wounds - new.wounds, old.bruises - new.bruises)
        parts = [tr("clears {marks}", marks=marks)] * bool(marks)
        parts += [tr("restarts no heart")] * (new.shock == "arrest")
    parts += [tr("brings round")] * (event.status == "active" and not was.active)
    return ", ".join(parts)


def _worsened(event: ev.Worsened, was: Miniature, name: str) -> Line:
    if event.cause == "safety" and was.track.shock == "out_cold":
        text = tr("{name} needs care, with a full track", name=name)
    elif event.cause == "safety":
        text = tr("Safe at last, {name} collapses", name=name)
    elif event.cause == "no_care":
        text = tr("{name}’s heart stops for want of care", name=name)
    elif event.track.fate == "untended":
        text = tr("{name} dies, with no friend left to help", name=name)
    else:
        text = tr("{name} dies", name=name)
    return Line(text, "harm", rule="WND-8" if event.cause == "death" else "WND-7")


def transport_lines(event: ev.Wounded | ev.Healed, table: Table) -> list[Line]:
    """A transport neither faints nor heals."""
    name, count = unit_name(event.unit, table), event.wounds
    if isinstance(event, ev.Healed):
        text = trn("{name}: {n} wound repaired", "{name}: {n} wounds repaired", count, name=name)
        told = [Line(text, "good", rule="ACT-5")]
    else:
        told = wounds_taken(event, name)
    fates = {
        "active": Line(tr("{name} runs again", name=name), "good", rule="MOV-10"),
        "unconscious": Line(tr("{name} is out of action", name=name), "harm", rule="MOV-10"),
        "dead": Line(tr("{name} is wrecked for good", name=name), "harm", rule="COM-3"),
        "removed": Line(tr("{name} blows up", name=name), "harm", rule="COM-3"),
    }
    return told if event.status == table[event.unit].status else [*told, fates[event.status]]
