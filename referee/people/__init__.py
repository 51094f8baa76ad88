"""Finding the people at the table, and following each face from frame to frame."""
