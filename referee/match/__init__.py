"""The engine: who is playing, the host's commands, the events that follow, and their log."""
