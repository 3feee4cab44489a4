"""Who plays the audit's games, and how those are logged and replayed."""
