"""Every decision of a match as a row of a Parquet file."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from matclash_agents.bots.bot import Bot, Player, normalised
from matclash_agents.bots.onnx_bot import metadata_of
from matclash_agents.extras import import_extra
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable
from matclash_env.files.writing import check_free, new_file

_ROW_GROUP_BYTES = 16 * 2**20


def _arrow(module: str = "pyarrow") -> Any:
    return import_extra(module, "parquet", "saving games")


def check_target(path: str | os.PathLike[str], force: bool) -> None:
    _arrow()
    if Path(path).suffix.lower() != ".parquet":
        raise InputError(printable(f"{path}: a file of games has a name that ends in .parquet"))
    check_free(path, force=force)


class GameWriter:
    """A decision's result is known only when its game ends, so decisions wait in a temporary file."""

    def __init__(self, bots: Sequence[Bot], spool: IO[bytes], target: IO[bytes]) -> None:
        self._bots, self._spool, self._target = bots, spool, target
        self._spooling: Any = None
        self._parquet: Any = None

    @contextlib.contextmanager
    def recording(self, players: Sequence[Player], seeds: Array, first_game: int) -> Iterator[list[Player]]:
        """The same players, with their decisions kept. `write` then gives them their results."""
        self._seeds, self._first_game, self._steps = seeds, first_game, np.zeros(len(seeds), np.int32)
        self._spool.seek(0)
        self._spool.truncate()
        try:
            yield [_Recorded(player, bot.name, self) for player, bot in zip(players, self._bots, strict=True)]
        finally:
            if self._spooling is not None:
                self._spooling.close()
            self._spooling = None

    def add(self, bot: str, games: Array, columns: dict[str, Array]) -> None:
        arrow, numbers = _arrow(), self._first_game + games
        where = {
            "game": numbers,
            "deal": numbers // 2,
            "seed": self._seeds[games],
            "step": self._steps[games],
        }
        self._steps[games] += 1
        arrays = {
            name: arrow.FixedSizeListArray.from_arrays(rows.ravel(), rows.shape[1]) if rows.ndim > 1 else rows
            for name, rows in (where | columns).items()
        }
        decisions = arrow.record_batch(arrays | {"bot": arrow.repeat(bot, len(games))})
        if self._spooling is None:
            options = arrow.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
            self._spooling = arrow.ipc.new_stream(self._spool, decisions.schema, options=options)
        self._spooling.write_batch(decisions)

    def write(self, points: Array) -> None:
        """`points` are the first bot's, who has seat 0 in the even games."""
        arrow, waiting, size = _arrow(), [], 0
        self._spool.seek(0)
        for decisions in arrow.ipc.open_stream(self._spool):
            games = decisions["game"].to_numpy() - self._first_game
            is_first = (decisions["seat"].to_numpy() + games) % 2 == 0
            results = np.where(is_first, 1, -1) * (2 * points[games] - 1)
            waiting.append(decisions.append_column("result", arrow.array(results.astype(np.int8))))
            if (size := size + decisions.nbytes) >= _ROW_GROUP_BYTES:
                self._write_row_group(waiting)
                waiting, size = [], 0
        if waiting:
            self._write_row_group(waiting)

    def close(self) -> None:
        if self._parquet is not None:
            self._parquet.close()

    def _write_row_group(self, decisions: list[Any]) -> None:
        table = _arrow().Table.from_batches(decisions)
        if self._parquet is None:
            schema = table.schema.with_metadata(metadata_of(self._bots[0].game))
            self._parquet = _arrow("pyarrow.parquet").ParquetWriter(self._target, schema, compression="zstd")
        self._parquet.write_table(table)


@contextlib.contextmanager
def game_writer(path: str | os.PathLike[str], bots: Sequence[Bot], force: bool) -> Iterator[GameWriter]:
    check_target(path, force)
    # Beside the file: the system's temporary folder may be held in memory.
    with new_file(path, force=force) as target, tempfile.TemporaryFile(dir=Path(path).parent) as spool:
        with contextlib.closing(GameWriter(bots, spool, target)) as writer:
            yield writer


class _Recorded(Player):
    def __init__(self, player: Player, name: str, writer: GameWriter) -> None:
        self._player, self._name, self._writer = player, name, writer
        self.sees_forced_moves = player.sees_forced_moves

    def follow(
        self, batch: Batch, out: BatchStep, actions: Array | None = None, games: Array | None = None
    ) -> None:
        self._player.follow(batch, out, actions, games)

    def choose(
        self, batch: Batch, out: BatchStep, rows: Array, rng: np.random.Generator, games: Array | None = None
    ) -> Array:
        masks = out.action_mask[rows]
        self._probabilities = masks.astype(np.float32)  # Right as it is where the move is forced.
        self._rows = rows
        actions = super().choose(batch, out, rows, rng, games)
        columns = {
            "seat": out.player[rows],
            "observation": out.observation[rows],
            "mask": masks,
            "action": actions.astype(np.int32),
            "probabilities": self._probabilities,
        }
        self._writer.add(self._name, rows if games is None else games[rows], columns)
        return actions

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        weights = self._player.weigh(batch, out, rows, games, rng)
        self._probabilities[np.searchsorted(self._rows, rows)] = normalised(weights)
        return weights
