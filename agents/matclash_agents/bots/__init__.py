"""Every kind of bot, and loading one by name."""
