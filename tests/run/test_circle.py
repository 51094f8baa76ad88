"""One round in a circle of six, from three cameras, through the real models."""

import json
from contextlib import closing

import av
import pytest

import referee
from referee.base.bundled import sample_ring
from referee.cli.films import Films
from referee.cli.replay import referee_recording
from referee.match.plan import Plan
from referee.output.results import result_of
from referee.rules.games import Game
from referee.run.ties.recordings import timings_of
from referee.tuning.cache import trace_of
from referee.tuning.footage import VideoFootage
from referee.tuning.rejudging import rejudge
from tests.video.clips import read, write_clip
from tools.bench.rings import outcome_of, true_seats

pytestmark = pytest.mark.slow

VIDEOS = sample_ring()
TRUTH = json.loads(VIDEOS[0].with_suffix(".json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def result():
    return referee.replay(VIDEOS)


def test_the_loser_is_found_and_every_time_is_on_the_first_clock(result):
    [played], true_at = result.rounds, {s["seat"]: s["at"] for s in TRUTH["rounds"][0]["signals"]}
    assert (outcome_of(TRUTH, result), len(result.players)) == ("right", 6)
    assert ["between them" in warning for warning in result.warnings] == [True]
    assert [place.camera for place in played.places] == [1, 1, 2, 2, 3, 3]
    for signal in played.signals:
        [seat] = true_seats(TRUTH, played, signal.seat)
        assert abs(signal.at + TRUTH["starts"][0] - true_at[seat]) <= signal.error


def test_two_cameras_that_see_the_same_people_count_them_once():
    result = referee.replay([*VIDEOS, VIDEOS[1]], players=list("ABCDEF"))
    [played] = result.rounds
    assert (outcome_of(TRUTH, result), len(result.players), result.warnings) == ("right", 6, ())
    assert [(p.seat, p.camera) for p in played.places[2:6]] == [(3, 2), (3, 4), (4, 2), (4, 4)]


def test_the_tuner_agrees_with_the_replay_and_shows_every_camera(result):
    trace_of(VIDEOS, Game.PIG)
    trace = trace_of(VIDEOS, Game.PIG)  # as it was saved
    [ours], [theirs] = result_of(rejudge(trace, Plan()).roster).rounds, result.rounds
    assert (ours.loser, ours.signals) == (theirs.loser, theirs.signals)
    with closing(VideoFootage(VIDEOS, trace)) as footage:
        frame = footage.still(5.0, 0, with_frame=True).frame
    assert (frame.width, frame.height) == trace.size == (2560, 1440)


def test_the_annotated_video_shows_every_camera(tmp_path):
    referee_recording(VIDEOS, Plan(), as_json=True, films=Films(tmp_path / "out.mp4", None, None))
    with av.open(tmp_path / "out.mp4") as video:
        video.seek(4 * av.time_base)
        grey = next(video.decode(video=0)).to_ndarray(format="gray")
    height, width = grey.shape[0] // 2, grey.shape[1] // 2
    tiles = [grey[top:, left:][:height, :width] for top in (0, height) for left in (0, width)]
    assert [tile.mean() > 50 for tile in tiles] == [True, True, True, False]


def excerpt(source, target):
    frames, _ = read(source)
    return write_clip(target, range(60), draw=lambda n: frames[n].rgb()[::2, ::2])


def test_with_nothing_to_tie_them_nobody_is_blamed_and_a_clap_is_asked_for(tmp_path):
    silent = [excerpt(video, tmp_path / video.name) for video in VIDEOS[:2]]
    with pytest.raises(referee.RefereeError, match=r"Nothing ties .*pig_ring-2.* clap"):
        referee.replay(silent)


def test_videos_of_different_games_are_refused(tmp_path):
    games = [write_clip(tmp_path / f"{n}.mp4", sound=3, noise=n) for n in (1, 2)]
    with pytest.raises(referee.RefereeError, match=r"2\.mp4 .* different games"):
        timings_of(games)


@pytest.mark.parametrize(
    ("videos", "options", "words"),
    [
        (VIDEOS, {"game": "spoons"}, "one camera"),
        (VIDEOS, {"then": VIDEOS[0]}, "--then is for one camera"),
        (VIDEOS * 3, {}, "the most is 6"),
        ([], {}, "Give a video"),
        ([VIDEOS[0], "missing.mp4"], {}, "missing.mp4"),
    ],
)
def test_what_cannot_be_one_table_is_refused(videos, options, words):
    with pytest.raises(referee.RefereeError, match=words):
        referee.replay(videos, **options)
