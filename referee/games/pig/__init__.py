"""Pig: where a finger meets the nose, what the hand says of it, and what the reach means."""
