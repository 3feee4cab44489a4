"""The bots that the tests' server is started with, and the keys under which it offers them."""

GUESTS = ("heuristic", "ppo", "search")
HEURISTIC, PPO, SEARCH = "guest_1", "guest_2", "guest_3"
