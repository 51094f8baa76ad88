"""Parts shared by the commands that train the project's own models."""
