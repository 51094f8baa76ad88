"""The settings that bear on a game, as things to slide and to search along."""

from dataclasses import dataclass
from typing import Any

from referee.games.gesture.evidence import Evidence
from referee.games.kits import gesture_for
from referee.rules.games import Game
from referee.settings.thresholds import FIELDS, PlayerSettings, Settings, limits


@dataclass(frozen=True)
class Slider:
    section: str
    name: str
    label: str
    step: float  # the least change worth trying
    # For one player's own value: their seat, and their name if they have one.
    seat: int | None = None
    owner: str = ""

    def key(self, settings: Settings) -> str:
        """Where under `players` this value is saved. By name, it follows them to any seat."""
        return settings.key_for(self.owner) or str(self.seat)

    @property
    def default(self) -> float:
        return float(FIELDS[self.section, self.name].default)

    @property
    def description(self) -> str:
        return str(FIELDS[self.section, self.name].description)

    @property
    def limits(self) -> tuple[float, float]:
        return limits(self.section, self.name)

    def value(self, settings: Settings) -> float:
        return float(getattr(self._section(settings), self.name))

    def turned(self, settings: Settings, value: float) -> Settings:
        change = {self.section: self._section(settings).model_copy(update={self.name: value})}
        if self.seat is None:
            return settings.model_copy(update=change)
        key, players = self.key(settings), self.released(settings).players
        own = players.get(key, PlayerSettings()).model_copy(update=change)
        return settings.model_copy(update={"players": {**players, key: own}})

    def released(self, settings: Settings) -> Settings:
        """With this player following the table again. Their value for another game stays."""
        players = dict(settings.players)
        for key in {self.key(settings), str(self.seat)} & players.keys():
            players[key] = players[key].model_copy(update={self.section: None})
            if players[key] == PlayerSettings():
                del players[key]
        return settings.model_copy(update={"players": players})

    def _section(self, settings: Settings) -> Any:
        own = settings if self.seat is None else settings.for_player(self.seat, self.owner)
        return getattr(own, self.section)


HOLD = Slider("timing", "hold", "Hold", 0.05)
MARGIN = Slider("timing", "margin", "Margin", 0.02)
PAUSE = Slider("timing", "pause", "Pause", 0.5)
TIMING = (HOLD, MARGIN, PAUSE)


@dataclass(frozen=True)
class Scale:
    """What a game's levels mean, and the threshold that they are held against."""

    threshold: Slider
    quantity: str
    direction: int  # 1 if a signal lies above the threshold, and -1 if below


SCALES = {
    Game.PIG: Scale(Slider("nose", "reach", "Reach", 0.01), "Nearness of finger to nose", -1),
    Game.TONGUE: Scale(Slider("tongue", "threshold", "Threshold", 0.02), "Tongue score", 1),
}


def level_of(game: Game, seen: Evidence) -> float | None:
    """In the units of the game's threshold, or None if no setting could make it a signal."""
    level = gesture_for(game).level(seen.signalling)
    return level if seen.signalling and level <= SCALES[game].threshold.limits[1] else None
