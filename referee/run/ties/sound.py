"""Ties two recordings by the sound that both heard."""

import numpy as np
from scipy.fft import irfft, next_fast_len, rfft

from referee.run.ties.tie import Tie
from referee.video.sound import RATE
from referee.vision.arrays import Floats

SKEW = 0.02  # seconds by which a camera's sound may be off its pictures; a guess, and not measured
OPENING, STRETCH = 180 * RATE, 10 * RATE  # samples: in which to find a first match, and in each
HANDLING = RATE // 4  # at the start, each phone hears only the finger that started it
ECHOES = RATE // 20  # either side of a match
WANDER = RATE // 5  # from one match to the next
# A true match is this many times any other, and this many times the usual level round about it.
# Two unlike bangs pass the first test, and music with a steady beat passes the second.
UNRIVALLED, SHARP = 1.6, 6.0


def by_sound(ours: Floats, theirs: Floats) -> Tie | None:
    """It is matched a stretch at a time, as two phones' clocks drift apart."""
    moments: list[tuple[float, int]] = []
    for start in range(HANDLING, len(theirs), STRETCH):
        stretch = theirs[start : start + STRETCH]
        if moments:
            first = max(start + moments[-1][1] - WANDER, 0)
            found = _offset(ours[first : first + STRETCH + 2 * WANDER], stretch)
        elif start < OPENING:
            first, found = HANDLING, _offset(ours[HANDLING:OPENING], stretch)
        else:
            break
        offset = None if found is None else first + found - start
        if offset is not None and not (moments and abs(offset - moments[-1][1]) > WANDER):
            moments.append((start + len(stretch) / 2, offset))
    if not moments:
        return None
    times, offsets = np.array(moments).T / RATE
    return Tie((times + offsets).tolist(), times.tolist(), SKEW, SKEW)


def _offset(ours: Floats, theirs: Floats) -> int | None:
    """How many samples later the same sound comes in ours."""
    if not (ours.any() and theirs.any()):
        return None
    size = next_fast_len(len(ours) + len(theirs), real=True)
    shared = rfft(ours, size) * rfft(theirs, size).conj()
    # Every pitch gets much the same say, so that neither a hum nor an echo blurs the match.
    matches = np.abs(np.roll(irfft(shared / (np.abs(shared) + 1e-9) ** 0.9, size), len(theirs)))
    best = int(matches.argmax())
    near = np.abs(np.arange(size) - best) <= ECHOES
    if matches[best] > max(
        UNRIVALLED * matches[~near].max(initial=0), SHARP * np.sqrt(np.mean(matches[near] ** 2))
    ):
        return best - len(theirs)
    return None
