"""Switches that libraries read once, as they are imported."""

import os


def prepare() -> None:
    """Call before importing cv2 or NumPy. A value that the user has set is left alone."""
    # Our matrices are tiny, and idle BLAS threads spin on the cores that we need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # With hardware transforms on, a camera can take 12 s to open on Windows.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    # On Linux, Ctrl-C has to wait this many seconds for a camera that sends nothing.
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")
    # We say what went wrong with a camera in our own words.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
