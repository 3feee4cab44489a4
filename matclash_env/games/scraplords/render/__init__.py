"""The game for people: text, narration, explanations and images."""
