"""What brings a player on: lessons, puzzles, and their record against each level."""
