"""Makes the data for the spoon finder's network, and trains it. Not part of the package."""
