"""The thresholds that a user can tune, and their file."""
