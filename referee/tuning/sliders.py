"""The settings that bear on a game, as things to slide and to search along."""

from dataclasses import dataclass
from typing import Any

from referee.rules.games import Game
from referee.settings.thresholds import FIELDS, PlayerSettings, Settings, limits


@dataclass(frozen=True)
class Slider:
    section: str
    name: str
    label: str
    step: float  # the least change worth trying
    player: str | None = None  # the key under `players`, for one player's own value

    @property
    def key(self) -> str:
        own = "" if self.player is None else f'players."{self.player}".'
        return f"{own}{self.section}.{self.name}"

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
        if self.player is None:
            return settings.model_copy(update=change)
        own = settings.players.get(self.player, PlayerSettings()).model_copy(update=change)
        return settings.model_copy(update={"players": {**settings.players, self.player: own}})

    def _section(self, settings: Settings) -> Any:
        own = None if self.player is None else settings.players.get(self.player)
        return getattr(own, self.section, None) or getattr(settings, self.section)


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


def player_key(settings: Settings, seat: int, name: str) -> str:
    """Where this player's own values are, or should go."""
    is_by_seat = str(seat) in settings.players and name not in settings.players
    return name if name and not is_by_seat else str(seat)
