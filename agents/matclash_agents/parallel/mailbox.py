"""How jobs on a Ray cluster talk to their driver while they run. Local jobs share its disk instead."""

import functools
import math
import time
import uuid
from typing import Any

_SECONDS_BETWEEN_ASKING = 1


class _Box:
    def __init__(self) -> None:
        self._letters: list[Any] = []
        self._is_stopped = False

    def post(self, letter: Any) -> None:
        self._letters.append(letter)

    def take(self, stop: bool) -> list[Any]:
        letters, self._letters, self._is_stopped = self._letters, [], stop
        return letters

    def is_stopped(self) -> bool:
        return self._is_stopped


class Mailbox:
    """Made by the driver, once Ray is connected. It travels with a job as its name."""

    def __init__(self, name: str | None = None) -> None:
        import ray
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        self._ray, self._name, self._asked_at = ray, name or f"matclash-{uuid.uuid4().hex}", -math.inf
        if name is None:
            # Beside the driver, so that it outlives the loss of any other machine.
            here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
            self._box = (
                ray.remote(_Box).options(name=self._name, num_cpus=0, scheduling_strategy=here).remote()
            )
            self.take(stop=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._name,)

    @functools.cached_property
    def _box(self) -> Any:
        return self._ray.get_actor(self._name)

    def post(self, letter: Any) -> None:
        """Once this returns, the driver's next `take` has the letter."""
        self._ray.get(self._box.post.remote(letter))

    def take(self, stop: bool) -> list[Any]:
        """The letters so far, oldest first. `stop` is what `should_stop` says from now on."""
        letters: list[Any] = self._ray.get(self._box.take.remote(stop))
        return letters

    def should_stop(self) -> bool:
        """It may be a second late, so that many jobs can ask often."""
        if time.monotonic() - self._asked_at < _SECONDS_BETWEEN_ASKING:
            return False
        self._asked_at = time.monotonic()
        return bool(self._ray.get(self._box.is_stopped.remote()))
