"""The Spoons signal: a spoon taken from the middle and laid in front of its taker."""
