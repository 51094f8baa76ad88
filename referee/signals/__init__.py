"""What each game asks a player to do, measured and dated behind one protocol."""
