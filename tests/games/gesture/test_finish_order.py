"""One race, from evidence whose true onsets are known."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.gesture.evidence import Evidence, State
from referee.games.gesture.finish_order import hindmost
from referee.games.gesture.judge import GestureJudge
from referee.games.protocols import Race
from referee.games.tongue.gesture import Tongue
from referee.rules.verdict import Outcome
from referee.settings.thresholds import Settings
from tests.games.gesture.strips import judged, rising

FIRST_THREE = [rising(1.0), rising(1.5), rising(2.0)]
NEVER = 99


def summary(verdict):
    return verdict and (verdict.outcome, verdict.loser or verdict.between or verdict.unseen)


CASES = {
    "clearly last": ([rising(2.08)], (Outcome.LOSER, 4)),
    "dead heat": ([rising(2.005)], (Outcome.TOO_CLOSE, (3, 4))),
    "as far apart, but smeared": ([rising(2.08, width=0.04)], (Outcome.TOO_CLOSE, (3, 4))),
    "never signals": ([rising(NEVER)], (Outcome.LOSER, 4)),
    "frames lost across both": ([rising(2.2, missing=(1.95, 2.3))], (Outcome.TOO_CLOSE, (3, 4))),
    "frames lost after the other": ([rising(2.3, missing=(2.1, 2.4))], (Outcome.LOSER, 4)),
    "hidden across the finish": ([rising(2.5, missing=(1.2, 3))], (Outcome.UNSEEN, (4,))),
    "hidden, but back in time": ([rising(1.2, missing=(0.2, 1.7))], (Outcome.LOSER, 3)),
    "clear only before the others": ([rising(NEVER, until=1.9)], (Outcome.UNSEEN, (4,))),
    "clear only long afterwards": ([rising(NEVER, missing=(1.5, 3))], (Outcome.UNSEEN, (4,))),
    "clear soon afterwards": ([rising(NEVER, missing=(1.8, 2.2))], (Outcome.LOSER, 4)),
    "two have yet to notice": ([rising(NEVER)] * 2, None),
    "two hidden": ([rising(NEVER, until=1)] * 2, (Outcome.UNSEEN, (4, 5))),
    "one hidden, one yet to notice": ([rising(NEVER, until=1), rising(NEVER)], None),
}


@pytest.mark.parametrize(("others", "expected"), CASES.values(), ids=CASES)
def test_verdict(others, expected):
    assert summary(judged(FIRST_THREE + others)[1]) == expected


def test_a_margin_spares_a_narrow_loser():
    kind = Settings(timing={"margin": 0.2})
    assert judged([*FIRST_THREE, rising(2.2)], settings=kind)[1].between == (3, 4)
    assert judged([*FIRST_THREE, rising(2.3)], settings=kind)[1].loser == 4


def test_the_end_of_the_video_ends_the_wait():
    table = [*(own[:160] for own in FIRST_THREE), rising(NEVER, until=1)]
    assert judged(table)[1] is None
    assert judged(table, last_call=True)[1].unseen == (4,)


def chance_with(last, thinned=1):
    table = [own[::thinned] for own in (*FIRST_THREE, last)]
    judge, verdict = judged(table, settings=Settings(timing={"margin": 1}))
    return hindmost(judge.field(Race(frozenset({1, 2, 3, 4}), 0), verdict.decided_at))[1]


def test_the_chance_of_being_last_grows_with_the_gap():
    level, near, apart = (chance_with(rising(2 + gap)) for gap in (0.001, 0.03, 0.1))
    assert 0.2 < level < 0.5 < near < 0.95 < 0.999 < apart


def test_twice_as_many_doubtful_frames_are_no_more_proof():
    slow = rising(2.06, width=0.04)
    assert chance_with(slow) == pytest.approx(chance_with(slow, thinned=2), abs=0.02)


@given(st.floats(0, 1), st.floats(0, 1), st.floats(0, 1))
def test_no_line_turns_doubt_into_proof_that_there_was_no_signal(signalling, share, line):
    seen = Evidence(0, signalling, share * (1 - signalling))
    assert seen.against(line).clear <= seen.clear
    assert seen.against(0.5) == pytest.approx(seen)
    if 1e-6 < line < 1 - 1e-6 and abs(signalling - line) > 1e-6:
        assert (seen.against(line).state is State.UP) == (signalling > line)


@st.composite
def races(draw):
    """True onsets, and honest evidence of them: sharp or smeared, with or without a gap."""
    onsets = draw(st.lists(st.floats(1, 2), min_size=4, max_size=7))
    widths = st.sampled_from([0.004, 0.004, 0.02, 0.06])
    gaps = st.one_of(st.just((0, 0)), st.tuples(st.floats(0.3, 2), st.floats(1, 3)))
    return onsets, [rising(onset, draw(widths), draw(gaps)) for onset in onsets]


@given(races())
def test_honest_evidence_gets_a_verdict_with_honest_errors_that_blames_only_the_last(race):
    onsets, table = race
    verdict = judged(table)[1]
    assert verdict.loser or len(verdict.between) >= 2 or verdict.unseen
    if verdict.loser:
        assert onsets[verdict.loser - 1] == max(onsets) > sorted(onsets)[-2]
    for signal in verdict.signals:
        assert signal.earliest <= onsets[signal.person - 1] <= signal.latest


@given(races(), st.integers(0, 3))
def test_with_anyone_never_seen_nobody_is_blamed(race, hidden):
    table = race[1]
    table[hidden] = [Evidence(each.time) for each in table[hidden]]
    assert hidden + 1 in judged(table)[1].unseen


def tongue(chances):
    """Thirty times a second, from time 0."""
    return [Evidence(n / 30, up, clear) for n, (up, clear) in enumerate(chances)]


@pytest.mark.parametrize(
    ("last", "is_blamed"),
    [
        ([(0, 1)] * 48 + [(1, 0)] * 30, True),
        ([(0, 1)] * 45 + [(n / 40, 1 - n / 25) for n in range(22)] + [(1, 0)] * 15, False),
        ([(0, 1)] * 78, True),
        ([(0, 1)] * 28 + [(0, 0.955)] * 8 + [(0, 1)] * 42, False),
        ([(0, 1)] * 28 + [(0, 0.955)] * 8 + [(0, 1)] * 16 + [(1, 0)] * 26, False),
        ([(0, 1)] * 28 + [(0, 0.97)] * 8 + [(0, 1)] * 42, True),
    ],
    ids=[
        "plainly late",
        "creeps out",
        "never",
        "the mouth only stirs",
        "stirs long before",
        "at rest",
    ],
)
def test_a_tongue_that_may_have_been_out_faintly_is_not_blamed(last, is_blamed):
    others = tongue([(0, 1)] * 30 + [(1, 0)] * 48)
    own = {1: others, 2: others, 3: others, 4: tongue(last)}
    judge = GestureJudge(Tongue(), Settings())
    judge.see(own, dict.fromkeys(own, Settings()))
    assert (judge.decide(Race(frozenset(own), 0), 2.6, True).loser == 4) == is_blamed
