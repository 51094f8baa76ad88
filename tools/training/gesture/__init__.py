"""What training the nose and tongue models has in common."""
