"""Short played lessons. Each game has a folder of them, and each file is a replay with notes."""
