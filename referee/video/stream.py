"""Network cameras and phone apps, through FFmpeg. Their addresses often hold a password."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

import av
import av.container
import av.error

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.video.decode import Decoder
from referee.video.frame import Frame
from referee.video.trouble import CameraError, TroubleKind

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "udp", "tcp")

_OPEN_TIMEOUT = 10.0  # seconds; a camera's next key frame can be several away
_OPTIONS = {
    "protocol_whitelist": ",".join([*SCHEMES, "rtp", "tls", "crypto"]),  # no local files
    # The camera is in the room. An empty value would not reach a playlist's parts.
    "http_proxy": "none",
    "rtsp_flags": "prefer_tcp",  # UDP over Wi-Fi loses parts of pictures
    "analyzeduration": "500000",  # microseconds; FFmpeg would study the stream for 5 s
    "fpsprobesize": "0",
}
_PHOTO = re.compile(r"image2.*|.*_pipe|mjpeg")
_ADDRESS = re.compile(r"(\w+://)(?:[^/?#]*@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d+)?(?:[/?#][^@]*)?")


def safe_name(url: str) -> str:
    """Only the host and port: cameras put secrets before the host, in the path and after it."""
    match = _ADDRESS.fullmatch(url)
    # With a stray @ or /, there is no telling which part is the password.
    return "".join(match.groups("")) if match else "the stream"


def _keep_from_proxies(url: str) -> None:
    """Under RTSP and RTMP, FFmpeg's TLS takes no options, and heeds only the environment."""
    match, spared = _ADDRESS.fullmatch(url), os.environ.get("no_proxy", "")
    host = match[2].strip("[]") if match else "*"
    if "http_proxy" in os.environ and host not in spared.split(","):
        os.environ["no_proxy"] = f"{host},{spared}".rstrip(",")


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
        self._has_worked = self._has_moved = False
        self.name = safe_name(self._url)
        self.warnings: list[str] = []
        self.has_own_times = False
        self.ends = False  # true of a recording on a web server
        self.runs_ahead = False  # true if whole seconds of it can be fetched at once

    def open(self) -> None:
        _keep_from_proxies(self._url)
        opened = self._connect()
        if isinstance(opened, CameraError):
            raise opened  # outside any `except`, so that FFmpeg's error is not even its context
        self._container = opened
        self._decoder = Decoder(opened, self.name, self._size)
        self.has_own_times = self._decoder.has_times
        self.ends = self.has_own_times and (opened.duration or 0) > 0 and opened.size > 0
        self.runs_ahead = self.ends or opened.format.name in ("hls", "dash")
        self._has_worked = True

    def frames(self) -> Iterator[Frame]:
        count, is_whole = 0, True
        try:
            for frame in self._decoder.frames():
                self._size, count = (frame.width, frame.height), count + 1
                self._decoder.damage.clear()  # nobody reads it, and a stream has no end
                yield frame if self.has_own_times else replace(frame, time=self._decoder.arrived)
        except av.FFmpegError:
            is_whole = False
        self._has_moved |= count > 1
        assert self._container is not None
        if count == 1 and not self._has_moved and _PHOTO.fullmatch(self._container.format.name):
            raise RefereeError(
                f"That address on {self.name} gives one photo, not a video. Copy the stream's"
                " address from the camera's app."
            )
        if not self.ends:
            raise self._lost()
        if not is_whole or self._decoder.broke_off((self._container.duration or 0) / av.time_base):
            self.warnings.append(
                phrase("The video from {name} breaks off before its end.", name=self.name)
            )

    def close(self) -> None:
        if self._container is not None:
            self._container.close()
            self._container = None

    def _open_as(self, kind: str | None) -> av.container.InputContainer:
        return av.open(
            self._url,
            "r",
            kind,
            container_options=_OPTIONS,
            timeout=(_OPEN_TIMEOUT, self._read_timeout),
            metadata_errors="replace",
        )

    def _open_any(self) -> av.container.InputContainer:
        try:
            return self._open_as(None)
        except av.error.InvalidDataError:
            # Some cameras wrap their JPEGs carelessly. Read bare, whatever is between is skipped.
            container = self._open_as("mjpeg")
            if not container.streams.video[0].width:
                container.close()
                raise
            return container

    def _connect(self) -> av.container.InputContainer | CameraError:
        try:
            return self._open_any()
        except (av.error.HTTPUnauthorizedError, av.error.HTTPForbiddenError, PermissionError):
            return CameraError(
                TroubleKind.DENIED,
                phrase(
                    "Access to {name} is denied. Check the name and password in the address.",
                    name=self.name,
                ),
            )
        except av.error.HTTPServerError:
            return CameraError(
                TroubleKind.BUSY,
                phrase(
                    "The camera at {name} is busy. Close anything else that is showing it.",
                    name=self.name,
                ),
            )
        except (av.error.HTTPClientError, av.error.InvalidDataError):
            fault = phrase(
                "There is no video at that address on {name}. Copy it from the camera's app.",
                name=self.name,
            )
        except (av.FFmpegError, UnicodeError):
            fault = phrase(
                "No video comes from {name}. Check the address, and that the camera is on.",
                name=self.name,
            )
            if self.name == "the stream":
                fault += " " + phrase("In a password, write / as %2F, ? as %3F and # as %23.")
        return self._lost() if self._has_worked else CameraError(TroubleKind.UNPLUGGED, fault)

    def _lost(self) -> CameraError:
        return CameraError(
            TroubleKind.UNPLUGGED,
            phrase(
                "The connection to {name} is lost. Check that the camera is on and in range.",
                name=self.name,
            ),
        )
