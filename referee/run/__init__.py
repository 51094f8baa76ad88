"""Live play, replays and inspections, all wired together by `wiring`."""
