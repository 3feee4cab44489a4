"""Setting values in a user's own file, and leaving the rest of it as it was, byte for byte."""
