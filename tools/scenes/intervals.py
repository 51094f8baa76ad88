"""Writes what happens between two rounds: people get up and move, and the camera is disturbed."""

from random import Random

from tools.scenes.script import CameraChange, Scene, Walk

CHANGES = ("nudge", "zoom", "light")
_MOVES = ("swap", "loser's chair", "shuffle", "step out", "cut", "loser leaves")
_CHAIRS_A_SECOND = 1.8
_UP_AND_DOWN = 1.4  # seconds, to stand and to sit
_MOST_SHUFFLED = 5


class Intervals:
    def __init__(self, scene: Scene, rng: Random) -> None:
        self._scene, self._rng = scene, rng
        self._chairs = {seat: seat for seat in range(1, len(scene.parts) + 1)}  # of those present

    def write(self, at: float, loser: int) -> float:
        """Returns when everyone who is staying has sat down again."""
        rng, chairs = self._rng, self._chairs
        kind = rng.choice(_MOVES)
        others = [seat for seat in chairs if seat != loser]
        one, other = rng.sample(others, 2)
        moves: dict[int, int | None]
        if kind == "swap":
            moves = {one: chairs[other], other: chairs[one]}
        elif kind == "loser's chair":
            moves = {loser: None, one: chairs[loser]}
        elif kind == "loser leaves":
            moves = {loser: None}
        elif kind == "step out":
            back = self._walk(one, None, at) + rng.uniform(0.5, 1.5)
            moves, at = {one: chairs[one]}, back
        else:
            movers = rng.sample(list(chairs), min(len(chairs), _MOST_SHUFFLED))
            moves = dict(zip(movers, (chairs[s] for s in movers[1:] + movers[:1]), strict=True))
        is_cut = kind == "cut"
        end = max(
            self._walk(seat, chair, at if is_cut else at + rng.uniform(0, 0.6), is_cut)
            for seat, chair in moves.items()
        )
        self._chairs = {seat: to for seat, to in (chairs | moves).items() if to is not None}
        self._scene.mishaps.add(kind)
        if is_cut:
            self._change(rng.choice(CHANGES), at, 0.0)
        elif rng.random() < 0.6:
            self._change(rng.choice(CHANGES), rng.uniform(at, end), rng.uniform(0.1, 0.8))
        return end

    def _walk(self, seat: int, chair: int | None, at: float, is_instant: bool = False) -> float:
        start, row = self._chairs[seat], len(self._scene.parts)
        is_in_room = chair not in (None, start)
        way = abs(chair - start) if chair and is_in_room else min(start, row + 1 - start) + 3
        until = at if is_instant else at + _UP_AND_DOWN + way / _CHAIRS_A_SECOND
        self._scene.parts[seat - 1].walks.append(Walk(at, until, chair))
        return until

    def _change(self, kind: str, at: float, seconds: float) -> None:
        self._scene.mishaps.add(kind)
        self._scene.camera_changes.append(
            CameraChange(kind, at, at + seconds, self._rng.randrange(10**9))
        )
