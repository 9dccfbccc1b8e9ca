from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from wartime_sim.draw.fonts import font, text
from wartime_sim.draw.icons import ICONS, die, icon
from wartime_sim.draw.miniatures import draw_miniature, token
from wartime_sim.draw.palette import SIDES, TEXT
from wartime_sim.draw.portraits import portrait
from wartime_sim.draw.view import View
from wartime_sim.draw.weapons import weapon_picture
from wartime_sim.model.profiles import Profile, Role, WeaponLook
from wartime_sim.model.table import Miniature

ROLES = get_args(Role)
ANA = Miniature(
    id="ana", name="Ana", side="a", team="a", profile=Profile(id="p", name="P"), status="active"
)


def all_differ(surfaces):
    pictures = [pygame.image.tobytes(each, "RGBA") for each in surfaces]
    return len(set(pictures)) == len(pictures)


def drawn(miniature, scale, **options):
    surface = pygame.Surface((200, 200), pygame.SRCALPHA)
    draw_miniature(surface, View((100, 100), scale), miniature, "blue", **options)
    return surface


@pytest.mark.parametrize("odd", ["\0", "\n", "\t", "\x1b", "\ud800", "\u2028"])
def test_unprintable_characters_are_set_as_spaces(odd):
    assert not all_differ([text(f"a{odd}b", 14, TEXT), text("a b", 14, TEXT)])


@pytest.mark.parametrize("words", ["", "\u200b", "\u0301", "戦🎲", "<b>x</b>", "x" * 100_000])
def test_any_text_is_one_line(words):
    assert 14 <= text(words, 14, TEXT).height < 28


def test_fonts_work_after_pygame_has_quit():
    width = font(15).size("Klik")
    pygame.quit()
    assert font(15).size("Klik") == width


@pytest.mark.parametrize("name", sorted({*ICONS, *ROLES}))
def test_an_icon_is_a_square_with_something_in_it(name):
    assert icon(name, 20, TEXT).size == (20, 20)
    assert 20 < pygame.mask.from_surface(icon(name, 20, TEXT)).count() < 300


def test_every_face_weapon_and_role_has_a_picture_of_its_own():
    assert all_differ(die(face, 28, "blue") for face in (*range(1, 11), "?"))
    assert all_differ(weapon_picture(look, (110, 30)) for look in get_args(WeaponLook))
    assert all_differ(portrait(role, "blue", (222, 120), "ana") for role in ROLES)
    for scale in (6.8, 30):
        cast = (replace(ANA, profile=replace(ANA.profile, role=role)) for role in ROLES)
        assert all_differ(drawn(each, scale) for each in cast)


def test_a_portrait_varies_with_its_seed():
    assert all_differ(portrait("soldier", "blue", (222, 120), seed) for seed in ("a", "b", "戦"))


def test_rims_differ_in_pattern_as_well_as_colour():
    assert len({side.pattern for side in SIDES.values()}) == len(SIDES)
    assert all_differ(pygame.transform.grayscale(token("medic", each, 17)) for each in SIDES)


@pytest.mark.parametrize("scale", [6.8, 16, 40])
def test_a_base_is_true_to_scale_and_its_notch_shows_its_facing(scale):
    across = pygame.surfarray.array_alpha(drawn(ANA, scale, facing=90))[:, 100]
    assert (across > 230).sum() == pytest.approx(2.5 * scale, abs=1.5)
    notched = token("medic", "blue", round(2.5 * scale), 180)
    outline = notched.get_bounding_rect(min_alpha=128)
    assert outline.left < notched.width - outline.right - 2


@pytest.mark.parametrize("scale", [6.8, 30])
def test_every_state_of_a_miniature_looks_different(scale):
    changes = [{}, {"wounds": 1}, {"wounds": 2}, {"leader": True}, {"facing": 90}]
    changes += [{"status": "unconscious"}, {"status": "dead"}]
    changes += [{"profile": replace(ANA.profile, con=40)}]
    looks = [drawn(replace(ANA, **change), scale) for change in changes]
    assert all_differ([*looks, drawn(ANA, scale, spent=True), drawn(ANA, scale, at=(1, 0))])


def test_a_ghost_is_translucent():
    assert 100 < pygame.surfarray.array_alpha(drawn(ANA, 10, ghost=True)).max() < 200
