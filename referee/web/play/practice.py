"""Everyone signals once, earns a tick, and gets thresholds of their own if they need them."""

from referee.match.engine import Pipeline
from referee.rules.match import Match
from referee.run.watcher import Lookout
from referee.settings.thresholds import PlayerSettings, Settings

CHEER_FOR = 2.5  # seconds between the last tick and the deal


class Practice:
    """Keeps everything by player, so that it follows them through new names and seats."""

    def __init__(self, settings: Settings) -> None:
        self.is_on = False
        self.ticked: set[int] = set()
        self._table_settings = settings
        self._fitted: dict[int, PlayerSettings] = {}
        self._all_ticked_at: float | None = None

    def watch(self, pipeline: Pipeline, lookout: Lookout) -> None:
        if not self.is_on:
            self._all_ticked_at = None
            return
        for seat in pipeline.practising():
            line = pipeline.match.at_seat(seat)
            if line and line.id not in self.ticked:
                self.ticked.add(line.id)
                if fitted := lookout.fitted_to_practice(seat):
                    self._fitted[line.id] = fitted
        if any(line.id not in self.ticked for line in pipeline.match.playing):
            self._all_ticked_at = None
        elif self._all_ticked_at is None:
            self._all_ticked_at = pipeline.time

    def is_done(self, pipeline: Pipeline) -> bool:
        return self._all_ticked_at is not None and pipeline.time >= self._all_ticked_at + CHEER_FOR

    def settings(self, match: Match) -> Settings:
        """The table's settings, with each player's own under today's name or seat."""
        players = dict(self._table_settings.players)
        for line in match.standings:
            if line.seat and (fitted := self._fitted.get(line.id)):
                name = match.player(line.id).name
                own = players.get(name) or players.get(str(line.seat)) or PlayerSettings()
                sections = {section: value for section, value in fitted if value is not None}
                players[name or str(line.seat)] = own.model_copy(update=sections)
        return self._table_settings.model_copy(update={"players": players})
