import base64
import re
from html.parser import HTMLParser
from io import BytesIO

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from tests.play.logs import cut_short, rewritten
from tests.scenes import blue, orange, scenario, side
from wartime_sim import load_log
from wartime_sim.model.orders import Attack, EndActivation, Move
from wartime_sim.play import library
from wartime_sim.play.session import Session
from wartime_sim.report import charts
from wartime_sim.report.exports import export_path, gif_job, html_job, run
from wartime_sim.report.gif import GifWriter
from wartime_sim.text.language import set_language

BOSS = "<b>Boss</b> \"'><script>{{ 7 * 7 }}"


@pytest.fixture
def log():
    """Two rounds on a small table, which is quick to paint."""
    forces = blue("ana", 4, 6, con=30), orange("bruno", 20, 6, con=30)
    duel = scenario(*forces, side("blue", name=BOSS), side("orange"), rounds=2)
    named = tuple(replace(each, name=BOSS) for each in duel.miniatures)
    duel = replace(duel, name=BOSS, briefing=BOSS, size_cm=(24, 12), miniatures=named)
    session = Session.start(duel, 1)
    while decision := session.battle.pending:
        if decision.kind == "act":
            unit = session.battle.table[decision.units[0]]
            script = {
                10: Attack(unit.id, "bruno" if unit.id == "ana" else "ana"),
                6: Move(unit.id, ((unit.at[0] + (2 if unit.id == "ana" else -2), 6),)),
            }
            session.give(script.get(unit.energy, EndActivation()))
        else:
            session.give(decision.options[0])
    session.close()
    library.write_note(load_log(session.log_path), 1, f"Look: {BOSS}")
    return load_log(session.log_path)


class Page(HTMLParser):
    def __init__(self, log):
        super().__init__()
        self.tags, self.links, self.text = [], [], []
        path = export_path(log, ".html")
        assert run(html_job(log, path))
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text.append(data.strip())


def test_the_page_stands_alone_and_names_stay_text(log):
    page = Page(log)
    assert not {"b", "script", "link"} & {*page.tags}
    assert {BOSS, f"Look: {BOSS}", f"{BOSS} shoots {BOSS}", "A draw", "Round 2"} <= {*page.text}
    assert not re.search(r"url\(|@import", page.source)
    pictures = [link.removeprefix("data:image/jpeg;base64,") for link in page.links]
    pictures = [each for each in pictures if not each.startswith("#")]
    assert len({*pictures}) == 3, "the deployment and two rounds"
    assert {Image.open(BytesIO(base64.b64decode(each))).width for each in pictures} == {1500}
    assert page.tags.count("circle") == 2 * 2 * 3


def test_the_page_of_a_damaged_log_says_so_in_spanish(log):
    set_language("es")
    page = Page(load_log(cut_short(log.path)))
    assert '<html lang="es">' in page.source
    assert {"Informe de batalla", "Ronda 1", "Inicio"} <= {*page.text}
    assert any(text.startswith(f"{log.path.name}:") for text in page.text)


def test_a_log_without_steps_is_still_shown(log, tmp_path):
    empty = load_log(rewritten(log.path, lambda steps: []))
    assert "The battle is not over" in Page(empty).text
    assert run(gif_job(empty, tmp_path / "a.gif"))
    assert Image.open(tmp_path / "a.gif").n_frames == 2


def test_the_animation_moves_and_reports_its_progress(log, tmp_path):
    shares = []
    assert run(gif_job(log, tmp_path / "a.gif"), shares.append)
    assert (shares[0], shares[-1], shares) == (0, 1, sorted(shares))
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.info["loop"] == 0
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)]
    assert len({*frames}) == len(frames) > 2 + 4


@pytest.mark.parametrize("job", [html_job, gif_job])
def test_cancelling_leaves_the_old_file_and_nothing_else(log, tmp_path, job):
    (folder := tmp_path / "out").mkdir()
    (folder / "old").write_text("precious")
    assert not run(job(log, folder / "old"), lambda share: share == 0)
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [("old", "precious")]


def test_a_gif_holds_exactly_the_frames_that_it_was_given():
    colours = [(0, 0, 0), (255, 0, 0), (0, 255, 0), (255, 255, 255)]
    pixels = np.array(colours, np.uint8)[np.random.default_rng(1).integers(4, size=(3, 9, 12))]
    pixels[1, :4], pixels[1, :, :5] = pixels[0, :4], pixels[0, :, :5]
    frames = [Image.fromarray(each) for each in (*pixels, pixels[2])]
    file = BytesIO()
    writer = GifWriter(file, frames[:1], colours)
    for number, frame in enumerate(frames, 1):
        writer.add(frame, 100 * number)
    writer.finish()
    read = ImageSequence.Iterator(Image.open(file))
    assert [(each.convert("RGB").tobytes(), each.info["duration"]) for each in read] == [
        (frame.tobytes(), 100 * number) for number, frame in enumerate(frames, 1)
    ]


@pytest.mark.parametrize(
    ("values", "ticks"),
    [([0], "0 1"), ([0, 7], "0 2 4 6 8"), ([0, 43], "0 10 20 30 40 50"), ([-3, 4], "−4 −2 0 2 4")],
)
def test_a_graphs_axis_has_round_figures_and_holds_every_value(values, ticks):
    chart = charts.by_round("", [charts.Series("", "blue", values)], "")
    assert " ".join(label for _, label in chart.y_ticks) == ticks
    assert all(charts.TOP <= y <= charts.BOTTOM for _, y in chart.lines[0][1])
