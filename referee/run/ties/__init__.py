"""Tying cameras' clocks together, by whatever two of them both heard or saw."""
