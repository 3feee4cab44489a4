"""The games of a run that may be stopped."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from matclash_audit.balancer.folder import SavedWork
from matclash_env.core.game import Game


@contextlib.contextmanager
def kept_until_done(folder: Path, game: Game) -> Iterator[SavedWork]:
    """The work stays in the folder unless the block ends well."""
    saved = SavedWork(folder, game)
    try:
        yield saved
    except BaseException:
        if saved:
            saved.save()
        raise
    shutil.rmtree(folder, ignore_errors=True)
