"""Threads that look at several people at once, each with its own models."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import cv2

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")

WORKERS = min(os.cpu_count() or 1, 4)  # each holds about 70 MB of models


def in_parallel(work: Callable[[_Job], _Done], jobs: Iterable[_Job]) -> list[_Done]:
    """Results come in the jobs' order, so they never depend on which thread was quicker."""
    return list(_pool().map(work, jobs))


def on_every_worker(work: Callable[[], object]) -> None:
    everyone = threading.Barrier(WORKERS)

    def take_one(_: int) -> None:
        everyone.wait()
        work()

    in_parallel(take_one, range(WORKERS))


@cache
def _pool() -> ThreadPoolExecutor:
    cv2.setNumThreads(1)  # our pictures are too small to share out, and the cores are taken
    return ThreadPoolExecutor(WORKERS, thread_name_prefix="referee-look")
