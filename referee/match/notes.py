"""What is so at the table beside the score. It is logged, and undo leaves it be."""

from dataclasses import dataclass, replace

from referee.games.pile import Box
from referee.rules.verdict import Verdict


@dataclass(frozen=True)
class Notes:
    deck: int = 0  # ranks, as last advised; 0 until the first deal
    deck_before: int = 0  # as it was before that advice, which may not have been followed yet
    pile: Box | None = None  # where the host says that the spoons are
    early_race: Verdict | None = None  # one that ended during a deal, and awaits the host's word

    def held(self, ranks: int) -> int:
        """The deck that advice to deal this many ranks starts from."""
        return (self.deck_before if ranks == self.deck else self.deck) or ranks

    def advised(self, ranks: int, has_been_dealt: bool) -> "Notes":
        """`has_been_dealt` says that the last advice has been followed."""
        before = self.deck or ranks if has_been_dealt else self.held(ranks)
        return replace(self, deck=ranks, deck_before=before)
