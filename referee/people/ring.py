"""Which faces in different cameras are one person. It takes plain sightings, and needs no model."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from referee.people.assignment import assign
from referee.people.movement import Agreement, Movement
from referee.people.sighting import Claim, Sighting, TrackId
from referee.video.clock import Clock
from referee.vision.appearance import Appearance
from referee.vision.arrays import Floats
from referee.vision.face import CLEAR

REMEMBERED, KEPT_LOOKS, BEST_LOOKS = 20.0, 16, 3  # seconds of movement; looks, and those that count

# Log-odds, for likenesses from the first figure to the second. Two views at one moment must show
# the same clothes, but siblings are dressed alike, and a head looks different from its other side.
HEAD, CLOTHES = ((0.17, 0.87), (-9, 5)), ((0.3, 0.65), (-10, 0))
OWN_CLOTHES = (0, 0.15), (0, 3)  # by how much better they fit than any neighbour's
MOVES_ALIKE = (0.35, 0.9), (-13, 5.5)  # even two people move somewhat alike, in one conversation
# Movement has its full say with this many seconds of it, and this many radians.
ENOUGH_SECONDS, ENOUGH_SWAY = 2.5, 0.06
UNPROVEN = -3.0  # in its place
OUT_OF_ORDER = -3.0  # for each side on which the two faces have different neighbours
FACING_ENDS = 2.0  # where two pictures most often overlap
ELSEWHERE = -2.0  # for someone who has left one picture, so may have sat down in another
# Half a head looks less like its owner, whom the host will have had in view of another camera.
AT_THE_EDGE, CUT_OFF = 0.5, 4.0  # face widths, and log-odds
WORTH_COMPARING, SURE, STAYS_SURE = -7.0, 1.0, 3.0  # the last is added for a pair that was sure

Person = tuple[TrackId, ...]  # their face in each camera that knows them
Pair = tuple[TrackId, TrackId]


@dataclass
class _Watched:
    movement: Movement
    looks: deque[Appearance] = field(default_factory=lambda: deque(maxlen=KEPT_LOOKS))
    is_cut_off: bool = False


class Ring:
    def __init__(self, remembered: float = REMEMBERED) -> None:
        self.rows: dict[int, Sequence[Sighting]] = {}  # each camera's, from left to right
        self.clocks: dict[int, Clock] = {}
        self.agreements: dict[Pair, Agreement] = {}  # of the pairs that are surely one person
        self._remembered = remembered
        self._watched: dict[int, dict[TrackId, _Watched]] = {}
        self._sure: dict[Pair, float] = {}

    def see(
        self,
        time: float,
        clock: Clock,
        faces: Sequence[Sighting],
        looks: Mapping[TrackId, Appearance],
        width: float = math.inf,
    ) -> None:
        """One camera's look at every face in its picture, which is that wide."""
        before = self._watched.get(clock.camera, {})
        self._watched[clock.camera] = watched = {
            seen.track: before.get(seen.track) or _Watched(Movement(self._remembered))
            for seen in faces
        }
        self.rows[clock.camera] = [seen for seen in faces if seen.at_table]
        self.clocks[clock.camera] = clock
        for seen in faces:
            own, look = watched[seen.track], looks.get(seen.track)
            own.is_cut_off = min(seen.place.x, width - seen.place.x) < AT_THE_EDGE * seen.width
            if seen.face and seen.face.presence >= CLEAR:  # a faint fit may face any way
                own.movement.see(time - clock.shift, seen.face)
            if look and look not in own.looks:
                own.looks.append(look)

    def compare(self) -> None:
        sure, self.agreements = dict[Pair, float](), {}
        stacked = {
            track: [
                np.array([getattr(look, cue) for look in own.looks]) for cue in ("head", "clothes")
            ]
            for watched in self._watched.values()
            for track, own in watched.items()
            if own.looks
        }
        for cameras in combinations(sorted(self.rows), 2):
            ours, theirs = ([s for s in self.rows[n] if s.track in stacked] for n in cameras)
            if ours and theirs:
                looks = [
                    [_likenesses(stacked[a.track], stacked[b.track]) for b in theirs] for a in ours
                ]
                sure.update(self._paired(ours, theirs, np.array(looks)))
        self._sure = sure

    def people(self, may_join: Callable[[Person, Person], bool]) -> list[Person]:
        """Camera by camera, from left to right, and each where they are first seen."""
        whose = {s.track: Person((s.track,)) for _, row in sorted(self.rows.items()) for s in row}
        for pair in sorted(self._sure, key=self._sure.__getitem__, reverse=True):
            one, other = (whose.get(track, ()) for track in pair)
            both = tuple(sorted({*one, *other}))
            is_possible = len({track.camera for track in both}) == len(one) + len(other)
            if one and other and is_possible and may_join(one, other):
                whose.update(dict.fromkeys(both, both))
        return list(dict.fromkeys(whose.values()))

    def _own(self, track: TrackId) -> _Watched:
        return self._watched[track.camera][track]

    def _paired(
        self, ours: Sequence[Sighting], theirs: Sequence[Sighting], likenesses: Floats
    ) -> Iterator[tuple[Pair, float]]:
        our_clock, their_clock = (self.clocks[row[0].track.camera] for row in (ours, theirs))
        offset, reach = their_clock.shift - our_clock.shift, our_clock.slack(their_clock)
        agreements = {}
        cut_off = [[self._own(s.track).is_cut_off for s in row] for row in (ours, theirs)]
        odds = _by_looks(likenesses, np.logical_or.outer(*cut_off))
        odds[(0, -1), (-1, 0)] += FACING_ENDS
        for row, column in np.argwhere(odds > WORTH_COMPARING).tolist():
            a, b = ours[row], theirs[column]
            if min(a.claim, b.claim) < Claim.ODD:
                odds[row, column] += UNPROVEN + ELSEWHERE
            else:
                found = self._own(a.track).movement.against(
                    self._own(b.track).movement, offset, reach
                )
                odds[row, column] += _by_movement(found)
                agreements[row, column] = found
            odds[row, column] += STAYS_SURE * ((a.track, b.track) in self._sure)
        # Every camera sees a stretch of the same circle, the same way round.
        unlike = np.pad(odds < OUT_OF_ORDER, 1)
        for row, column in agreements:
            odds[row, column] += OUT_OF_ORDER * unlike[(row, row + 2), (column, column + 2)].sum()
        for (row, column), lead in assign(odds).items():
            if lead >= SURE:
                pair = ours[row].track, theirs[column].track
                if found := agreements.get((row, column)):
                    self.agreements[pair] = found
                yield pair, lead


def _likenesses(ours: Sequence[Floats], theirs: Sequence[Floats]) -> list[float]:
    """For each cue, how well each look is matched by the best few of the other's."""
    pairs = zip(ours, theirs, strict=True)
    return [float(np.sort(a @ b.T)[:, -BEST_LOOKS:].mean()) for a, b in pairs]


def _by_looks(likenesses: Floats, is_cut_off: Floats) -> Floats:
    head, clothes = likenesses.transpose(2, 0, 1)
    floored = np.pad(clothes, (0, 1), constant_values=CLOTHES[0][1])
    across, down = np.sort(floored, 1)[:-1, -2, None], np.sort(floored, 0)[-2, :-1]
    lead = np.interp(clothes - np.maximum(across, down), *OWN_CLOTHES)
    by_head = np.interp(head, *HEAD) + CUT_OFF * is_cut_off
    return np.asarray(by_head + np.interp(clothes, *CLOTHES) + lead)


def _by_movement(found: Agreement | None) -> float:
    if found is None:
        return UNPROVEN
    say = min(found.seconds / ENOUGH_SECONDS, 1) * min(found.sway / ENOUGH_SWAY, 1)
    return say * float(np.interp(found.likeness, *MOVES_ALIKE)) + (1 - say) * UNPROVEN
