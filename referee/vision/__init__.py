"""Faces and hands. The only package that runs a network, MediaPipe's or ours."""
