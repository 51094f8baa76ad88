"""Makes the networks that follow a finger to the nose."""
