"""The balancer: a search for the fewest and smallest changes that meet a designer's goals, and its proof."""
