"""One real round through the real models, with the footage doctored in the ways life does."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from referee.rules.verdict import Outcome
from referee.vision import workers
from tests.footage import LOSER, ONSETS, RUNNER_UP, at, column, doctored, frames, watch


@pytest.fixture(scope="module")
def clean():
    return watch(frames())[1]


def test_the_photo_finish_is_called_in_order_and_in_time(clean):
    assert clean.loser == LOSER
    assert [signal.person for signal in clean.signals] == list(ONSETS)[: len(clean.signals)]
    assert all(abs(signal.at - ONSETS[signal.person]) <= signal.error for signal in clean.signals)
    assert clean.decided_at < ONSETS[RUNNER_UP] + 0.8


def test_one_worker_gives_exactly_the_same_verdict(clean, monkeypatch):
    with ThreadPoolExecutor(1) as alone:
        monkeypatch.setattr(workers, "WORKERS", 1)
        monkeypatch.setattr(workers, "_pool", lambda: alone)
        assert watch(frames())[1] == clean


def shifted(seat, seconds):
    def change(rgb, time):
        rgb[:, column(seat)] = at(time - seconds).rgb()[:, column(seat)]

    return doctored(change)


def test_a_dead_heat_is_too_close():
    _, verdict = watch(shifted(LOSER, ONSETS[RUNNER_UP] - ONSETS[LOSER]))
    assert (verdict.outcome, set(verdict.between)) == (Outcome.TOO_CLOSE, {RUNNER_UP, LOSER})


def test_a_hidden_player_is_unseen_and_not_blamed():
    def hide(rgb, time):
        if time > 1.6:
            rgb[:, column(LOSER)] = 90

    _, verdict = watch(doctored(hide, seconds=4.5))
    assert (verdict.outcome, verdict.unseen) == (Outcome.UNSEEN, (LOSER,))


def test_a_gap_in_the_frames_over_the_finish_decides_nothing():
    start, end = ONSETS[RUNNER_UP] - 0.12, ONSETS[LOSER] + 0.1
    _, verdict = watch(frame for frame in frames() if not start < frame.time < end)
    assert verdict.outcome in (Outcome.TOO_CLOSE, Outcome.UNSEEN)


def test_a_machine_that_is_far_behind_never_blames_someone_else():
    _, verdict = watch(frames(), backlog=2.0)
    assert verdict.loser in (LOSER, None)
    assert LOSER in (verdict.loser, *verdict.doubtful)


def test_a_wobbling_camera_and_a_dimmed_lamp_change_nothing():
    def change(rgb, time):
        wobble = cv2.getRotationMatrix2D((640, 360), 0.8 * np.sin(5 * time), 1)
        wobble[:, 2] += 12 * np.sin(4 * time), 8 * np.cos(7 * time)
        rgb = cv2.warpAffine(rgb, wobble, (1280, 720), borderMode=cv2.BORDER_REPLICATE)
        return cv2.convertScaleAbs(rgb, alpha=0.45 if time > 2.0 else 1)

    assert watch(doctored(change))[1].loser == LOSER
