"""How strongly a face's looks say that it is someone seen before."""

import numpy as np

from referee.vision.appearance import Appearance
from referee.vision.arrays import Floats

KEPT = 32  # appearances of each person
_BEST = 3  # of them count, so that one like pose is enough but one fluke is not

HEAD, HAIR, CLOTHES = range(3)
# For each cue: the likeness that says nothing, the log-odds for each unit over that, and the least
# and most that it may say. Matching shirts are ordinary, and so is a jumper that has come off.
_NEUTRAL, _SLOPE, _LEAST, _MOST = np.array(
    [(0.6, 28.0, -9.0, 11.0), (0.62, 5.0, -1.5, 1.0), (0.65, 12.0, -4.0, 2.0)]
).T
# A head that is posed as it has never been seen may look like nobody. For how far the pose is
# from the nearest known one, the most that the head may then say against them.
_NEW_POSE, _HEAD_LEAST = (0.1, 0.35), (_LEAST[HEAD], -2.0)
# Clothes that fit one person much better than anyone else at the table say more.
_OWN_CLOTHES_SLOPE, _OWN_CLOTHES_MOST = 18.0, 3.5


class Gallery:
    """A varied few of one person's appearances."""

    def __init__(self, first: list[Appearance]) -> None:
        self._kept = list(first)
        self._stack()

    def __len__(self) -> int:
        return len(self._kept)

    def add(self, appearance: Appearance) -> None:
        self._kept.append(appearance)
        self._stack()
        if len(self._kept) > KEPT:
            alike = sum(part @ part.T for part in self._parts)
            del self._kept[int(np.triu(alike, 1).max(axis=1).argmax())]  # the older of a near pair
            self._stack()

    def likenesses(self, seen: Appearance) -> Floats:
        """Of each cue, up to 1."""
        pairs = zip(self._parts, (seen.head, seen.hair, seen.clothes), strict=True)
        return np.asarray(np.sort([kept @ part for kept, part in pairs])[:, -_BEST:].mean(axis=1))

    def log_odds(self, seen: Appearance) -> float:
        """That this is the same person, against someone else."""
        return self._log_odds(seen, self.likenesses(seen))

    def _log_odds(self, seen: Appearance, likenesses: Floats) -> float:
        least = _LEAST.copy()
        novelty = np.linalg.norm(self._poses - seen.pose, axis=1).min()
        least[HEAD] = np.interp(novelty, _NEW_POSE, _HEAD_LEAST)
        return float(np.clip((likenesses - _NEUTRAL) * _SLOPE, least, _MOST).sum())

    def _stack(self) -> None:
        parts = zip(*((one.head, one.hair, one.clothes) for one in self._kept), strict=True)
        self._parts = [np.array(part) for part in parts]
        self._poses = np.array([one.pose for one in self._kept])


def log_odds_among(galleries: tuple[Gallery, ...], seen: Appearance) -> Floats:
    """For each of the people at one table."""
    likenesses = np.array([gallery.likenesses(seen) for gallery in galleries])
    odds = np.array(
        [one._log_odds(seen, own) for one, own in zip(galleries, likenesses, strict=True)]
    )
    *_, runner_up, best = np.sort([_NEUTRAL[CLOTHES], *likenesses[:, CLOTHES]])
    lead = min((best - runner_up) * _OWN_CLOTHES_SLOPE, _OWN_CLOTHES_MOST)
    return np.asarray(odds + lead * (likenesses[:, CLOTHES] == best))
