"""Spoons: one is taken from the middle and laid in front of its taker."""
