"""Filling the cache of compiled games while the person is still choosing.

It takes a process of its own. In the server, a compiler would slow every table, and a game that somebody
asks for would have to wait for one that nobody did.
"""

import contextlib
import subprocess
import sys

from matclash_app.web import background
from matclash_app.web.menu import Menu
from matclash_env.errors import InputError


class Precompiler:
    def __init__(self, first_game: str) -> None:
        # A game that cannot be compiled says why when it is played.
        self.process = background.start(__name__, first_game, errors=subprocess.DEVNULL)
        self._preferred: set[str] = set()

    def prefer(self, game: str) -> None:
        """Compile this game next. Each is told once, so that the pipe never fills."""
        if game not in self._preferred and self.process.stdin:
            self._preferred.add(game)
            with contextlib.suppress(OSError):  # It has finished.
                self.process.stdin.write(f"{game}\n".encode())
                self.process.stdin.flush()

    def close(self) -> None:
        with contextlib.suppress(OSError), self.process:
            self.process.kill()


def _compile_all(first_game: str) -> None:
    """Every game's first opponent, and then the others, which search and so need more kernels."""
    preferred = [first_game]
    background.follow_the_server(preferred.append)
    menu = Menu(first_game)
    waiting = [
        (name, rank, decks["default"], opponent)
        for name, decks in menu.decks.items()
        for rank, opponent in enumerate(decks["default"].opponents.values())
    ]
    # The server itself compiles the first game's first opponent, and with it those of the game's variants.
    first_core = menu.first_deck.game.core
    waiting = [each for each in waiting if each[1] > 0 or each[2].game.core is not first_core]
    while waiting:
        ranks = {name: place for place, name in enumerate(list(preferred), 1)}
        waiting.sort(key=lambda each: (each[1] > 0, -ranks.get(each[0], 0)))
        _, _, deck, opponent = waiting.pop(0)
        with contextlib.suppress(InputError):
            opponent.warm_up(deck.game)


if __name__ == "__main__":
    _compile_all(sys.argv[1])
