"""Measures speed and memory on the wall clock. Run it on an idle machine with Linux."""

import argparse
import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av

from referee.base.files import camera_files
from referee.match.events import Event
from referee.output.results import Round, round_in
from referee.run.feeds import feed_from
from referee.run.live import LiveGame
from referee.run.planning import make_plan
from tools.bench.rings import true_seats


def live(truth_path: Path) -> None:
    """Play a scene as the cameras, and time each verdict from when its round was settled."""
    truth = json.loads(truth_path.read_text(encoding="utf-8"))
    verdicts: list[tuple[float, Round]] = []

    def note_verdict(event: Event) -> None:
        if played := round_in(event):
            verdicts.append((time.monotonic(), played))

    backlog, began = 0.0, math.inf
    starts, plan = truth.get("starts", [0.0]), make_plan(truth["game"])
    videos = camera_files(truth_path.with_suffix(".mp4"), len(starts))
    with LiveGame(feed_from(plan.game, list(map(str, videos))), plan, note_verdict) as game:
        started = time.monotonic()
        for _ in game:
            backlog = max(backlog, game.video.backlog)
            began = min(began, game.engine.time + starts[0])  # by the truth's clock
        dropped = getattr(game.video, "dropped", 0)
    for played, (when, ours) in zip(truth["rounds"], verdicts, strict=False):
        settled = max(s["at"] for s in played["signals"] if s["seat"] != played["loser"])
        seats = true_seats(truth, ours, ours.loser) if len(starts) > 1 else {ours.loser}
        outcome = "right" if seats == {played["loser"]} else f"{ours.verdict} {ours.loser}"
        delay = when - started - (settled - began)
        print(f"verdict {delay:.2f} s after the round was settled: {outcome}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"{len(verdicts)} of {len(truth['rounds'])} rounds, {dropped} frames lost,"
        f" at most {backlog:.2f} s behind, {peak:.0f} MB"
    )


def long(video: Path, game: str, lengths: list[float]) -> None:
    """Replay a video looped to each length in minutes, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        looped = Path(folder, "looped.mp4")
        for minutes in lengths:
            _loop(video, looped, 60 * minutes)
            command = ["replay", str(looped), "--game", game, "--rounds", "99", "--json"]
            started = time.monotonic()
            with Path(folder, "result.json").open("w+", encoding="utf-8") as result:
                child = subprocess.Popen([sys.executable, "-m", "referee", *command], stdout=result)
                _, _, usage = os.wait4(child.pid, 0)
                result.seek(0)
                rounds = len(json.load(result)["rounds"])
            print(
                f"{minutes:g} min: {time.monotonic() - started:.0f} s,"
                f" {usage.ru_utime + usage.ru_stime:.0f} s of CPU,"
                f" {usage.ru_maxrss / 1000:.0f} MB, {rounds} rounds",
                flush=True,
            )


def _loop(video: Path, target: Path, seconds: float) -> None:
    with av.open(str(video)) as source, av.open(str(target), "w") as output:
        stream = source.streams.video[0]
        copy = output.add_stream_from_template(stream)
        length, tick = stream.duration or 0, float(stream.time_base or 0)
        for lap in range(max(round(seconds / (length * tick)), 1)):
            source.seek(0)
            for packet in source.demux(stream):
                if packet.pts is not None and packet.dts is not None:
                    packet.pts, packet.dts = packet.pts + lap * length, packet.dts + lap * length
                    packet.stream = copy
                    output.mux(packet)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.speed", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("live", help=live.__doc__).add_argument("truth", type=Path)
    looping = commands.add_parser("long", help=long.__doc__)
    looping.add_argument("video", type=Path)
    looping.add_argument("--game", default="pig")
    looping.add_argument("--minutes", type=float, nargs="+", default=[1, 10])
    arguments = parser.parse_args()
    if arguments.command == "live":
        live(arguments.truth)
    else:
        long(arguments.video, arguments.game, arguments.minutes)


if __name__ == "__main__":
    main()
