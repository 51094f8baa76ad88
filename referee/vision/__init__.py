"""Faces, hands and who sits where. The only package that imports MediaPipe."""
