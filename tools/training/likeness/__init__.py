"""Trains the network that knows a head again. See models/likeness.md."""
