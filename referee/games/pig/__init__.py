"""Pig: whether a finger is on the nose, and when it arrived."""
