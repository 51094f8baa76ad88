"""Several live cameras on loopback, and what is recorded of them."""

import threading
from dataclasses import replace

import av
import pytest

from referee.people.ring import Ring
from referee.run.ties.lags import Lags
from referee.run.ties.recordings import timings_of
from referee.video.clock import Clock
from referee.video.frame import Frame
from referee.video.group import CameraGroup
from referee.video.live import LiveVideo
from referee.video.recorder import Recorder
from referee.video.stamp import read_stamp
from referee.video.trouble import Trouble, TroubleKind
from tests.video.clips import number_in, picture, read
from tests.video.server import camera_server, steady, watch


def group_of(*servers):
    return CameraGroup(
        {n: LiveVideo(each.url, frozen_after=1) for n, each in enumerate(servers, 1)}
    )


def test_one_camera_drops_out_and_rejoins_while_the_other_goes_on():
    may_return = threading.Event()

    def brief(viewer):
        viewer.begin()
        viewer.show(range(30))

    def later(viewer):
        may_return.wait(20)
        steady(viewer)

    troubles, after = [], []
    with camera_server(steady) as one, camera_server(brief, later) as two:
        with group_of(one, two) as group:
            for item in watch(group):
                if isinstance(item, Trouble):
                    troubles.append(item)
                elif troubles:
                    after.append(item)
                if len(after) >= 20:
                    may_return.set()
                if after and after[-1].camera == 2 and troubles[-1].kind is TroubleKind.BACK:
                    break
        assert two.host in troubles[0].message
    assert not any(trouble.voids_round for trouble in troubles)
    assert (after[-1].camera, after[10].camera) == (2, 1)
    assert after[-1].time > after[10].time
    assert after[-1].clock.slack(after[10].clock) == 3.0  # as their lags are not known


def test_when_every_camera_is_lost_the_round_is_void():
    def brief(viewer):
        viewer.begin()
        viewer.show(range(20))

    def silent(viewer):
        viewer.hang()

    with camera_server(brief, silent) as one, camera_server(brief, silent) as two:
        with group_of(one, two) as group:
            lost = next(i for i in watch(group) if isinstance(i, Trouble) and i.voids_round)
        assert one.host in lost.message
        assert two.host in lost.message


def test_a_light_that_goes_off_and_on_measures_a_lag_and_then_a_change_in_it():
    with camera_server(steady) as one, camera_server(steady) as two:
        group = group_of(one, two)
    lags, clocks = Lags(Ring(), group), {n: Clock(n, anchor=n, lag=1.5) for n in (1, 2)}
    group.set_clocks = lambda found: clocks.update({clock.camera: clock for clock in found})
    for start, lag in ((0, 0.7), (12, 0.3)):
        for tick in range(30 * start, 30 * (start + 12)):
            for camera, late in ((1, 0), (2, lag)):
                is_dark = 4 < tick / 30 - late - start < 4.5
                rgb, clock = (picture(255) | 128) // (3 if is_dark else 1), clocks[camera]
                frame = Frame.from_rgb(tick / 30 + clock.shift, rgb)
                lags.see(replace(frame, camera=camera, clock=clock))
        assert abs(clocks[2].shift + lag) <= clocks[1].slack(clocks[2]) < 0.04


def test_each_camera_is_recorded_in_a_file_that_a_replay_can_tie(tmp_path):
    (tmp_path / "party-2.mp4").write_text("last week's")
    with Recorder(tmp_path / "party.mp4") as recorder:
        for number in range(14):
            for camera in (1, 2)[: 1 + (number >= 6)]:
                frame = Frame.from_rgb(number / 30, picture(number))
                clock = Clock(camera, anchor=camera, lag=0.04)
                recorder.add(replace(frame, camera=camera, clock=clock))
    first, second = recorder.paths.values()
    assert (second.name, (tmp_path / "party-2.mp4").read_text()) == ("party-3.mp4", "last week's")
    assert [number_in(frame) for frame in read(second)[0]] == list(range(6, 14))
    one, two = (timing(0.0) for timing in timings_of([first, second]))
    assert (two.shift, one.slack(two)) == pytest.approx((0.2, 0.08))

    with av.open(second) as whole, av.open(tmp_path / "trimmed.mp4", "w") as trimmed:
        trimmed.metadata.update(whole.metadata)
        stream = trimmed.add_stream_from_template(whole.streams.video[0])
        for packet in list(whole.demux())[2:-1]:
            packet.stream = stream
            trimmed.mux(packet)
    assert read_stamp(tmp_path / "trimmed.mp4") is None
