"""Dated frames from a file, stream or camera, and the last few seconds of them."""
