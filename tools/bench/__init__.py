"""Measures the referee on rendered scenes, through its public API."""
