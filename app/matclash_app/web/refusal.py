"""The error that a request is answered with."""

from matclash_env.errors import InputError


class Refusal(InputError):
    """A request that is turned down with its own HTTP status. Any other InputError gets 400."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status
