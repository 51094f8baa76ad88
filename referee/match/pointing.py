"""What the host has said about where the spoons are: a box round them, and clicks on them."""

from dataclasses import replace

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.games.pile import MOST_CLICKS, Box, Pile, Spot
from referee.games.protocols import Observation
from referee.match.commands import PointOutPile, PointOutSpoon


class Pointing:
    def __init__(self, given: Box | None) -> None:
        """`given` is in the camera's own pixels, and is taken up with the first picture."""
        self._given = given
        self.clicks: tuple[Spot, ...] = ()

    def box_for(self, box: Box | None, seen: Observation) -> Box | None:
        """The one to use in this picture. Raises RefereeError if the given one is outside it."""
        if seen.size is None:
            return box
        if given := self._given:
            given.check_within(*(round(side * seen.shrunk) for side in seen.size))
            self._given = None
            return given.scaled(1 / seen.shrunk)
        return box if box and box.is_within(*seen.size) else None  # else drawn on another picture

    def obey(
        self, word: PointOutPile | PointOutSpoon, box: Box | None, seen: Observation
    ) -> tuple[Box | None, Pile]:
        """The box now, and the pile as it must be until the next picture."""
        pile = seen.pile or Pile()
        if isinstance(word, PointOutPile):
            if word.box and seen.size:
                word.box.check_within(*seen.size)
            self._given, self.clicks = None, ()
            return word.box, pile.pointed_out(word.box)
        if not (seen.size and (box or Box(0, 0, *seen.size)).holds(word.x, word.y)):
            raise RefereeError(phrase("That is outside the box round the spoons."))
        if len(self.clicks) >= MOST_CLICKS:
            raise RefereeError(phrase("That is more spoons than any game needs. Start again."))
        self.clicks += ((word.x, word.y),)
        return box, replace(pile, bowls=(*pile.bowls, (word.x, word.y)))
