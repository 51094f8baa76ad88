import signal
import sys
from types import SimpleNamespace

import av
import pytest

from referee.cli import main
from referee.rules.verdict import Outcome, TimedSignal, Verdict
from tests.builders import ScriptedRoom
from tests.processes import launch  # noqa: F401


@pytest.fixture
def run(monkeypatch, capfd):
    """Runs a command in this process, which saves importing the libraries again."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["referee", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capfd.readouterr()
        return SimpleNamespace(status=ended.value.code or 0, out=out, err=err)

    return run


class TruthfulRoom(ScriptedRoom):
    """Reads the verdicts from a sample's truth, whatever the pictures show."""

    def __init__(self, truth):
        super().__init__()
        self.find(truth["players"])
        self._to_come = []
        for played in truth["rounds"]:
            *signals, last = (
                TimedSignal(one["seat"], one["at"], 0.02) for one in played["signals"]
            )
            self._to_come.append(Verdict(Outcome.LOSER, tuple(signals), last.at, played["loser"]))

    def look(self, frame, focus, backlog=0.0):
        if self._to_come and frame.time >= self._to_come[0].decided_at:
            self.next_verdict = self._to_come.pop(0)
        return super().look(frame, focus)


@pytest.fixture
def without_models(monkeypatch, pig_match):
    """For tests of what a command does with the verdicts, which others take from the models."""
    monkeypatch.setattr(
        "referee.run.wiring.assemble", lambda *_: TruthfulRoom(pig_match.truth).parts
    )


@pytest.fixture(scope="session")
def first_round(pig_match, tmp_path_factory):
    """The sample's first round, as a video of its own."""
    path = tmp_path_factory.mktemp("videos") / "Katrīnas ballīte [1].mp4"
    ends = min(pig_match.first_round_ends, pig_match.truth["rounds"][0]["signals"][-1]["at"] + 1.3)
    with av.open(str(pig_match.video)) as source, av.open(str(path), "w") as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        for packet in source.demux(video=0):
            if packet.dts is None or packet.dts * packet.time_base > ends:
                break
            packet.stream = stream
            target.mux(packet)
    return path


@pytest.fixture(scope="session")
def names(pig_match):
    """A name for each seat of the sample, the first of them awkward."""
    awkward = ["[red]Katrīna", ":pig:Bo", "李雷"]
    return (
        awkward + [f"Guest {letter}" for letter in "DEFGHIJKLM"][: pig_match.truth["players"] - 3]
    )
