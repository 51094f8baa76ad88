"""Which phones may send pictures: the code that lets one in, and the key that it is then given."""

import secrets
import threading
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.video.clock import MOST_CAMERAS
from referee.video.phone import PhoneCamera

CODE_LASTS = 300.0  # seconds; the warning about the certificate takes some reading
MOST_REQUESTS = 30  # a second, from one phone; its page sends about eight
_SECRET_BYTES = 16


class NotPairedError(RefereeError):
    """The sender is a stranger, or has been removed."""


class TooFastError(RefereeError):
    """The sender is past its rate."""


@dataclass
class Phone:
    number: int  # among the table's cameras
    camera: PhoneCamera
    address: str  # on the network
    key: str = field(default_factory=lambda: secrets.token_urlsafe(_SECRET_BYTES), repr=False)
    asked_at: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_REQUESTS))


class Pairing:
    """For any thread."""

    def __init__(self, first_number: int) -> None:
        self._first_number = first_number
        self._lock = threading.RLock()
        self._phones: dict[int, Phone] = {}
        self._code, self._expires = "", 0.0

    @property
    def phones(self) -> list[Phone]:
        with self._lock:
            return [self._phones[number] for number in sorted(self._phones)]

    @property
    def code(self) -> str | None:
        return self._code if perf_counter() < self._expires else None

    def invite(self) -> None:
        """The code lets in one phone."""
        with self._lock:
            if self._next_number() > MOST_CAMERAS:
                raise RefereeError(
                    phrase(
                        "The most is {most_cameras} cameras. Remove a phone first.",
                        most_cameras=MOST_CAMERAS,
                    )
                )
            self._code = secrets.token_urlsafe(_SECRET_BYTES)
            self._expires = perf_counter() + CODE_LASTS

    def pair(self, code: str, address: str) -> Phone:
        with self._lock:
            if not (self.code and _is_same(code, self._code)):
                raise NotPairedError(phrase("That code is wrong, used or too old. Scan a new one."))
            number, self._expires = self._next_number(), 0.0
            name = phrase("Phone {number}", number=number - self._first_number + 1)
            self._phones[number] = Phone(number, PhoneCamera(name), address)
            return self._phones[number]

    def sender(self, key: str) -> Phone:
        """Call once for each request."""
        with self._lock:
            phone = next((one for one in self._phones.values() if _is_same(key, one.key)), None)
            if phone is None:
                raise NotPairedError(
                    phrase("This phone is not in the game. Scan a new code to join.")
                )
            now, asked = perf_counter(), phone.asked_at
            if len(asked) == MOST_REQUESTS and now - asked[0] < 1:
                raise TooFastError(f"That is more than {MOST_REQUESTS} requests a second.")
            asked.append(now)
            return phone

    def remove(self, number: int) -> None:
        with self._lock:
            if self._phones.pop(number, None) is None:
                raise RefereeError(phrase("There is no such phone."))

    def _next_number(self) -> int:
        return next(number for number in count(self._first_number) if number not in self._phones)


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
