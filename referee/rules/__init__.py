"""The game itself. Standard library only: no clock, no camera, no files."""
