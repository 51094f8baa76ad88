from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from referee.games.gesture.finish_order import PROOF_WINDOW, UNSEEN_WAIT, Racer, judge
from referee.rules.verdict import Outcome, TimedSignal


def signalled(person, at, error=0.03, **rest):
    return Racer(person, TimedSignal(person, at, error), **rest)


def bare(person, *times):
    return Racer(person, bare_at=times)


FIRST_TWO = [signalled(1, 1.0), signalled(2, 2.0)]
CAME_BACK_LATE = signalled(3, 2.0, 1.0, was_hidden=True)
CAME_BACK_EARLY = signalled(3, 1.0, 0.5, was_hidden=True)
CASES = {
    "clearly last": ([signalled(3, 2.1)], 2.5, (Outcome.LOSER, 3)),
    "dead heat": ([signalled(3, 2.05)], 2.5, (Outcome.TOO_CLOSE, (2, 3))),
    "never signals": ([bare(3, 2.2)], 2.3, (Outcome.LOSER, 3)),
    "bare only before the others": ([bare(3, 1.9)], 2.3, None),
    "still hidden after the wait": ([bare(3, 1.9)], 4.0, (Outcome.UNSEEN, (3,))),
    "bare only long afterwards": ([bare(3, 3.5)], 4.0, (Outcome.UNSEEN, (3,))),
    "on the way, and late": (
        [Racer(3, starting=TimedSignal(3, 2.2, 0.03))],
        2.3,
        (Outcome.LOSER, 3),
    ),
    "on the way, and level": ([Racer(3, starting=TimedSignal(3, 2.0, 0.03))], 2.3, None),
    "level, but let go at once": (
        [Racer(3, starting=TimedSignal(3, 2.0, 0.03), bare_at=(2.3,), still_up=False)],
        2.4,
        (Outcome.TOO_CLOSE, (2, 3)),
    ),
    "hidden across the finish": ([CAME_BACK_LATE], 4.0, (Outcome.UNSEEN, (3,))),
    "hidden, but back in time": ([CAME_BACK_EARLY], 2.4, (Outcome.LOSER, 2)),
    "two have yet to notice": ([bare(3, 59.9), bare(4, 59.9)], 60, None),
    "two hidden": ([bare(3), bare(4)], 4.0, (Outcome.UNSEEN, (3, 4))),
    "one hidden, one yet to notice": ([bare(3), bare(4, 4.9)], 5.0, None),
}


@pytest.mark.parametrize(("others", "now", "expected"), CASES.values(), ids=CASES)
def test_verdict(others, now, expected):
    verdict = judge(FIRST_TWO + others, now)
    found = verdict and (verdict.outcome, verdict.loser or verdict.between or verdict.unseen)
    assert found == expected


def test_a_margin_spares_a_narrow_loser():
    assert judge([*FIRST_TWO, signalled(3, 2.1)], 2.5, margin=0.2).between == (2, 3)


def test_the_end_of_the_video_ends_the_wait():
    assert judge([*FIRST_TWO, bare(3)], 2.4, last_call=True).unseen == (3,)


def test_a_race_that_ended_out_of_sight_is_reported_once_hands_are_down():
    done = [replace(player, still_up=False) for player in FIRST_TWO]
    assert judge([*done, bare(3), bare(4, 4.9)], 5.0).unseen == (3,)


@st.composite
def races(draw):
    """True onsets, and honest evidence of them."""
    onsets, field = {}, []
    for person in range(1, draw(st.integers(3, 13)) + 1):
        onset = onsets[person] = draw(st.floats(1, 3))
        error = draw(st.sampled_from([0.02, 0.05, 1.0]))
        signal = TimedSignal(person, onset + error * draw(st.floats(-0.99, 0.99)), error)
        bare_at = (onset - draw(st.floats(0.01, 1)),)
        kind = draw(st.sampled_from(["held"] * 12 + ["starting", "bare", "unseen"]))
        field.append(
            Racer(
                person,
                signal if kind == "held" else None,
                signal if kind == "starting" else None,
                was_hidden=error == 1.0,
                bare_at=() if kind == "unseen" else bare_at,
                still_up=draw(st.booleans()),
            )
        )
    return onsets, field


moments = st.floats(3, 8)


def is_settled(field):
    return sum(racer.signal is None for racer in field) <= 1


PLAIN = {1: 1.0, 2: 2.0, 3: 2.5}, [*FIRST_TWO, signalled(3, 2.5)]


@given(races(), moments)
@example(PLAIN, 3)
def test_honest_evidence_blames_the_one_who_was_plainly_last_and_nobody_else(race, now):
    onsets, field = race
    *_, runner_up, last = sorted(onsets, key=onsets.get)
    gap = onsets[last] - onsets[runner_up]
    verdict = judge(field, now)
    blamed = verdict and verdict.loser
    assert blamed is None or (blamed == last and gap > 0)
    if 0.2 < gap <= PROOF_WINDOW and all(one.signal and not one.was_hidden for one in field):
        assert blamed == last


@given(races(), moments, st.integers(0, 12))
@example(PLAIN, 8, 2)
def test_with_anyone_never_seen_nobody_is_blamed(race, now, pick):
    hidden = race[1][pick % len(race[1])].person
    field = [Racer(hidden) if racer.person == hidden else racer for racer in race[1]]
    verdict = judge(field, now)
    if verdict or (is_settled(field) and now >= 4 + UNSEEN_WAIT):  # no signal is dated after 4
        assert hidden in verdict.unseen


@given(races(), moments, st.randoms(use_true_random=False))
def test_the_order_of_the_evidence_never_matters(race, now, random):
    _, field = race
    assert judge(random.sample(field, len(field)), now) == judge(field, now)


@given(races(), moments)
@example(PLAIN, 3)
def test_a_settled_race_always_gets_a_verdict_that_names_someone(race, now):
    verdict = judge(race[1], now, last_call=True)
    if verdict or is_settled(race[1]):
        assert verdict.loser or len(verdict.between) >= 2 or verdict.unseen
