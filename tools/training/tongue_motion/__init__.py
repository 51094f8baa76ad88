"""Makes clips of mouths, and trains the networks that follow a tongue through them."""
