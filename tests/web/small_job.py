"""A job's real process, on small budgets."""

import functools
import sys
from pathlib import Path

import matclash_audit
from matclash_app.web.own_decks import job_process

matclash_audit.audit = functools.partial(matclash_audit.audit, effort=0.01)
matclash_audit.balance = functools.partial(matclash_audit.balance, effort=0.05)
matclash_audit.build = functools.partial(matclash_audit.build, effort=0.03, games=100)
matclash_audit.meta = functools.partial(matclash_audit.meta, effort=0.01, bot="random")
job_process.main(Path(sys.argv[1]))
