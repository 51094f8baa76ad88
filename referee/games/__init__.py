"""An observer and a judge for each game, behind the two protocols in `protocols`."""
