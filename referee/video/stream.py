"""Network cameras and phone apps, through FFmpeg. Their addresses often hold a password."""

import re
from collections.abc import Iterator
from dataclasses import replace

import av
import av.container
import av.error
import av.format

from referee.base.errors import RefereeError
from referee.video.decode import Decoder, has_flag
from referee.video.frame import Frame
from referee.video.trouble import CameraError, TroubleKind

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "srt", "udp", "tcp")

_OPEN_TIMEOUT = 10.0  # seconds; a camera's next key frame can be several away
_OPTIONS = {
    "protocol_whitelist": ",".join([*SCHEMES, "rtp", "tls", "crypto"]),  # no local files
    "http_proxy": "",  # the camera is in the room, and its picture and password should stay there
    "rtsp_flags": "prefer_tcp",  # UDP over Wi-Fi loses parts of pictures
    "analyzeduration": "500000",  # microseconds; FFmpeg would study the stream for 5 s
    "fpsprobesize": "0",
}
# FFmpeg stamps these at 25 frames a second, whatever the camera does.
_WITHOUT_TIMES = re.compile(r"mpjpeg|mjpeg|image2pipe|.*_pipe|h264|hevc")
_ADDRESS = re.compile(r"(\w+://)(?:[^/?#]*@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d+)?(?:[/?#][^@]*)?")


def safe_name(url: str) -> str:
    """Only the host and port: cameras put secrets before the host, in the path and after it."""
    match = _ADDRESS.fullmatch(url)
    # With a stray @ or /, there is no telling which part is the password.
    return "".join(match.groups("")) if match else "the stream"


class Stream:
    """One stream. FFmpeg's errors quote the whole address, so none of them is passed on."""

    def __init__(self, url: str, read_timeout: float) -> None:
        scheme, _, rest = url.partition("://")
        if scheme.lower() not in SCHEMES:
            raise RefereeError(
                "That is not a kind of stream that we can read. The address should start with"
                f" one of: {', '.join(f'{known}://' for known in SCHEMES)}."
            )
        self._url = f"{scheme.lower()}://{rest}"
        self._read_timeout = read_timeout
        self._container: av.container.InputContainer | None = None
        self._size: tuple[int, int] | None = None
        self._has_worked = False
        self.name = safe_name(self._url)
        self.has_own_times = False
        self.ends = False  # true of a recording on a web server
        self.runs_ahead = False  # true if whole seconds of it can be fetched at once

    def open(self) -> None:
        opened = self._connect()
        if isinstance(opened, CameraError):
            raise opened  # outside any `except`, so that FFmpeg's error is not even its context
        self._container = opened
        self._decoder = Decoder(opened, self.name, self._size)
        self.has_own_times = not (
            has_flag(opened, av.format.Flags.no_timestamps)
            or _WITHOUT_TIMES.fullmatch(opened.format.name)
        )
        self.ends = self.has_own_times and (opened.duration or 0) > 0 and opened.size > 0
        self.runs_ahead = self.ends or opened.format.name in ("hls", "dash")
        self._has_worked = True

    def frames(self) -> Iterator[Frame]:
        try:
            for frame in self._decoder.frames():
                self._size = frame.width, frame.height
                self._decoder.damage.clear()  # nobody reads it, and a stream has no end
                yield frame if self.has_own_times else replace(frame, time=self._decoder.arrived)
        except av.FFmpegError:
            self.ends = False
        if not self.ends:
            raise self._lost()

    def close(self) -> None:
        if self._container is not None:
            self._container.close()
            self._container = None

    def _connect(self) -> av.container.InputContainer | CameraError:
        try:
            return av.open(
                self._url,
                "r",
                container_options=_OPTIONS,
                timeout=(_OPEN_TIMEOUT, self._read_timeout),
                metadata_errors="replace",
            )
        except (av.error.HTTPUnauthorizedError, av.error.HTTPForbiddenError, PermissionError):
            return CameraError(
                TroubleKind.DENIED,
                f"Access to {self.name} is denied. Check the name and password in the address.",
            )
        except av.error.HTTPServerError:
            return CameraError(
                TroubleKind.BUSY,
                f"The camera at {self.name} is busy. Close anything else that is showing it.",
            )
        except (av.error.HTTPClientError, av.error.InvalidDataError):
            fault = (
                f"There is no video at that address on {self.name}. Copy it from the camera's app."
            )
        except (av.FFmpegError, UnicodeError):
            fault = (
                f"No video comes from {self.name}. Check the address, and that the camera is on."
            )
            if self.name == "the stream":
                fault += " In a password, write / as %2F, ? as %3F and # as %23."
        return self._lost() if self._has_worked else CameraError(TroubleKind.UNPLUGGED, fault)

    def _lost(self) -> CameraError:
        return CameraError(
            TroubleKind.UNPLUGGED,
            f"The connection to {self.name} is lost. Check that the camera is on and in range.",
        )
