"""Spoons with the real networks, on the sample match and on doctored copies of it."""

import json
from dataclasses import replace
from itertools import islice, takewhile

import cv2
import numpy as np
import PIL.Image
import pytest

import referee
from referee.base.bundled import sample_match
from referee.games.kits import gesture_for
from referee.games.pile import Box
from referee.games.protocols import Focus
from referee.games.spoons.finder import Window, find_spoons
from referee.games.spoons.observer import SpoonsObserver
from referee.games.spoons.table_patch import TablePatch
from referee.match.commands import PointOutPile, PointOutSpoon
from referee.match.plan import Plan
from referee.people.sighting import Place, Sighting
from referee.rules.games import Game
from referee.run.wiring import Table
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.video.writer import VideoWriter
from referee.vision.models import models
from referee.vision.search import faces_in_photo
from tests.builders import track

VIDEO = sample_match("spoons")
TRUTH = json.loads(VIDEO.with_suffix(".json").read_text())
FIRST, SECOND, _ = TRUTH["rounds"]
BOWLS = np.array(sorted(TRUTH["bowls"]))


def frames(until):
    with VideoFile(VIDEO) as video:
        yield from takewhile(lambda frame: frame.time < until, video)


@pytest.fixture(scope="module")
def opening():
    return next(frames(1)).rgb()


@pytest.fixture(scope="module")
def two_rounds():
    """The verdicts, and how many spoons were reported at each time before the first."""
    table, counts = Table(Plan(Game.SPOONS, recording=True)), {}
    for frame in frames(SECOND["signals"][-1]["at"] + 1.2):
        table.feed(frame)
        if not table.engine.match.rounds:
            counts[frame.time] = len(table.engine.seen.pile.bowls)
    return [played.verdict for played in table.engine.match.rounds], counts


def pile_in(rgb, box=None):
    table, frame = Table(Plan(Game.SPOONS, pile=box, wait_for_start=True)), Frame.from_rgb(0, rgb)
    for tenth in range(19):
        table.feed(replace(frame, time=tenth / 10))
    return table.engine.seen.pile


def test_each_take_is_dated_and_credited_through_a_feint_and_the_putting_back(two_rounds):
    verdicts, _ = two_rounds
    assert "feint" in TRUTH["decoys"]
    assert [verdict.loser for verdict in verdicts] == [FIRST["loser"], SECOND["loser"]]
    for verdict, truth in zip(verdicts, (FIRST, SECOND), strict=True):
        onsets = {signal["seat"]: signal["at"] for signal in truth["signals"]}
        assert {s.person: s.at for s in verdict.signals} == pytest.approx(onsets, abs=0.08)


def test_the_count_gives_no_take_away(two_rounds):
    _, counts = two_rounds
    assert {count for time, count in counts.items() if time > 2} == {len(BOWLS)}


def test_nobody_is_blamed_if_the_last_spoon_is_laid_out_of_sight():
    last = FIRST["signals"][-1]
    table = Table(Plan(Game.SPOONS, recording=True))
    for frame in islice(frames(last["at"] + 1.2), 0, None, 2):
        if frame.time > last["at"] + 0.25:
            rgb = frame.rgb()
            left, right = int(BOWLS[0, 0] - 40), int(BOWLS[-1, 0] + 40)
            rgb[int(BOWLS[0, 1] - 130) :, :left] = rgb[int(BOWLS[0, 1] - 130) :, right:] = 90
            rgb[int(BOWLS[0, 1] - 130) : int(BOWLS[0, 1] - 30)] = 90
            frame = Frame.from_rgb(frame.time, rgb)
        table.feed(frame)
    table.finish()
    (played,) = table.engine.match.rounds
    assert played.loser is None
    assert {FIRST["loser"], last["seat"]} <= {*played.verdict.between, *played.verdict.unseen}


def test_nobody_is_blamed_if_someone_without_a_seat_is_playing():
    table = Table(Plan(Game.SPOONS, recording=True))
    first = min(faces_in_photo(models().faces, next(frames(1))), key=lambda face: face.centre[0])
    right, bottom = (first.centre + first.width).astype(int)
    for frame in islice(frames(FIRST["signals"][-1]["at"] + 1.2), 0, None, 2):
        rgb = frame.rgb()
        rgb[:bottom, :right] = 90
        table.feed(Frame.from_rgb(frame.time, rgb))
    table.finish()
    (played,) = table.engine.match.rounds
    assert (len(table.engine.roster.seating), played.loser) == (TRUTH["players"] - 1, None)


def test_the_table_is_followed_as_the_picture_slides_zooms_and_shakes():
    table, shakes = Table(Plan(Game.SPOONS, recording=True)), np.random.default_rng(1)
    for frame in islice(frames(FIRST["signals"][-1]["at"] + 3), 0, None, 2):
        moved = np.clip(frame.time - 2, 0, 1)
        view = cv2.getRotationMatrix2D((640, 360), 0, 1 + 0.08 * moved)
        view[:, 2] += moved * (np.array([40, -10]) + shakes.normal(0, 1.5, 2))
        rgb = cv2.warpAffine(frame.rgb(), view, (1280, 720), borderMode=cv2.BORDER_REPLICATE)
        table.feed(Frame.from_rgb(frame.time, rgb))
        if 3 < frame.time < 3.1:
            bowls = np.array(sorted(table.engine.seen.pile.bowls))
            assert bowls == pytest.approx(BOWLS @ view[:, :2].T + view[:, 2], abs=7)
    assert [played.loser for played in table.engine.match.rounds] == [FIRST["loser"]]


def without_spoons(opening):
    bare, (left, top), right = opening.copy(), (BOWLS.min(0) - 80).astype(int), int(BOWLS[-1, 0])
    bare[top : top + 160, left : right + 80] = opening[top + 80, left]
    return bare


def test_other_things_are_learnt_from_the_table(opening):
    counters = without_spoons(opening)
    for bowl in BOWLS.astype(int):
        cv2.ellipse(counters, bowl.tolist(), (11, 7), 0, 0, 360, (230, 60, 40), -1, cv2.LINE_AA)
    assert np.array(sorted(pile_in(counters).bowls)) == pytest.approx(BOWLS, abs=6)


def test_the_host_can_click_one_that_is_missed(opening):
    table = Table(Plan(Game.SPOONS, wait_for_start=True))
    missed = BOWLS[-1] + [70, 0]
    for tenth in range(30):
        table.feed(Frame.from_rgb(tenth / 10, opening))
        if tenth == 19:
            table.command(PointOutSpoon(*missed))
    bowls = np.array(sorted(table.engine.seen.pile.bowls))
    assert bowls == pytest.approx(np.vstack([BOWLS, missed]), abs=6)


def test_a_box_that_is_drawn_while_no_frames_come_counts_what_is_in_it(opening):
    table = Table(Plan(Game.SPOONS, pile=Box(20, 600, 90, 90), wait_for_start=True))
    for tenth in range(19):
        table.feed(Frame.from_rgb(tenth / 10, opening))
    assert "in your box" in table.engine.seen.pile.fault(len(BOWLS))
    table.command(PointOutPile(Box(*(BOWLS.min(0) - 30), 300, 80)))
    assert len(table.engine.seen.pile.bowls) == len(BOWLS)


def test_a_box_is_in_the_files_own_pixels_however_many_it_has(opening, tmp_path):
    with VideoWriter(tmp_path / "4K.mp4") as writer:
        writer.write(0, cv2.resize(opening, None, fx=3, fy=3))
    with VideoFile(tmp_path / "4K.mp4") as video:
        frame = next(iter(video))
    box = Box(*(3 * BOWLS.min(0) - 60), 3 * np.ptp(BOWLS[:2, 0]) + 100, 150)
    table = Table(Plan(Game.SPOONS, pile=box, wait_for_start=True))
    for tenth in range(19):
        table.feed(replace(frame, time=tenth / 10))
    bowls = np.array(sorted(table.engine.seen.pile.bowls)) * frame.shrunk
    assert bowls == pytest.approx(3 * BOWLS[:2], abs=18)


def test_the_hosts_box_limits_the_pile(opening):
    (left, top), right = BOWLS[0] - 20, BOWLS[1:3, 0].mean()
    pile = pile_in(opening, Box(left, top, right - left, 60))
    assert np.array(sorted(pile.bowls)) == pytest.approx(BOWLS[:2], abs=6)
    assert (pile.is_hosts, pile.is_too_low) == (True, False)


def test_a_spoons_going_is_seen_in_a_grainy_picture(opening):
    noise, (x, y) = np.random.default_rng(0), BOWLS[0].astype(int)
    table = Window.between(BOWLS.min(0) - 150, BOWLS.max(0) + 150, 1.5)
    spoon = min(
        find_spoons(Frame.from_rgb(0, opening), table).spoons, key=lambda each: each.bowl[0]
    )
    bare = opening.copy()
    bare[y - 70 : y + 70, x - 45 : x + 25] = opening[y, x - 60]

    def grainy(time, rgb):
        return Frame.from_rgb(time, noise.normal(rgb / 2, 18).clip(0, 255).astype(np.uint8))

    patch = TablePatch(spoon, [grainy(time, opening) for time in (0, 0.5, 1)], 40)
    patch.see(grainy(1.1, opening))
    assert patch.bare_at is None
    patch.see(grainy(1.2, bare))
    assert patch.bare_at == 1.2


def test_a_box_outside_the_picture_is_refused():
    with pytest.raises(referee.RefereeError, match="outside the picture, which is 1280x720"):
        referee.replay(VIDEO, "spoons", pile=(1500, 400, 200, 100))


def test_a_camera_that_misses_the_table_is_too_low(opening):
    assert "too low to see" in pile_in(opening[: int(BOWLS[0, 1] - 60)]).fault(len(BOWLS))


@pytest.mark.parametrize("part", [np.s_[:, :], np.s_[480:640, 480:760]], ids=["faces", "no faces"])
def test_inspect_counts_the_spoons_in_a_photo(opening, tmp_path, part):
    PIL.Image.fromarray(opening[part]).save(tmp_path / "table.png")
    spoons = referee.inspect(tmp_path / "table.png", "spoons").to_json()["spoons"]
    found = np.array([(spoon["x"], spoon["y"]) for spoon in spoons])
    assert found == pytest.approx(BOWLS - [part[1].start or 0, part[0].start or 0], abs=6)


def test_hands_and_cards_are_not_spoons(pig_match, tmp_path):
    with VideoFile(pig_match.video) as video:
        PIL.Image.fromarray(next(islice(video, 30, None)).rgb()).save(tmp_path / "pig.png")
    assert referee.inspect(tmp_path / "pig.png", "spoons").spoons == ()


def test_the_tuner_is_told_that_there_is_nothing_to_tune():
    with pytest.raises(referee.RefereeError, match="no thresholds to tune"):
        gesture_for(Game.SPOONS)


def test_a_race_outlives_a_false_cut_and_a_face_that_is_put_in_the_wrong_chair():
    recent, row = RecentFrames(4), tuple(map(track, range(1, 6)))
    observer, counts = SpoonsObserver(recent), []
    faces = faces_in_photo(models().faces, next(frames(1)))
    places = [Place(*face.centre, face.width) for face in faces]
    focus = Focus(row, frozenset(row), 0.0, playing=frozenset(row))
    first = FIRST["signals"][0]["at"]
    for frame in islice(frames(first + 1.2), 0, None, 3):
        if frame.time > first + 0.8:
            recent.clear()
            places[0] = replace(places[0], x=places[1].x + 1)
        recent.add(frame)
        seen = sorted(map(Sighting, row, places), key=lambda each: each.place.x)
        evidence = observer.observe(frame, seen, focus, 1)
        counts.append(len(observer.pile.bowls))
    assert (counts[-1], [evidence[each].bearing for each in row]) == (len(BOWLS), [1, 2, 3, 4, 5])
