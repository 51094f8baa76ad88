"""Phones as cameras: the one server that listens beyond this computer, and only when asked."""
