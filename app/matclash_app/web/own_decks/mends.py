"""A mend that a job offers, as the deck's next version."""

from pathlib import PurePosixPath

from matclash_app.web.own_decks.deck_store import LONGEST_COMMENT, StoredDeck
from matclash_app.web.own_decks.decks import OwnDecks
from matclash_app.web.own_decks.files import read_upload
from matclash_app.web.own_decks.job_store import StoredJob
from matclash_env.files.answers import NO_ANSWERS
from matclash_env.files.layering import FileContents
from matclash_env.registry import game_type


async def mended_version(
    decks: OwnDecks, job: StoredJob, number: int, browser: str, data: bytes
) -> StoredDeck:
    """The balancer's first mend has the number 0. The version is not stored yet."""
    deck = decks.store.deck(job.deck)
    answers = NO_ANSWERS if job.outcome["is_rewritten"] else deck.answers
    file = FileContents(PurePosixPath(deck.name).stem + job.outcome["suffix"], data, answers)
    upload = await decks.reading.run(lambda: read_upload(game_type(deck.game), file))
    return upload.stored(browser, deck, _comment(job, number, deck)[:LONGEST_COMMENT])


async def take_mend(decks: OwnDecks, job: StoredJob, number: int, browser: str, data: bytes) -> str:
    """Returns the version's id. A mend that is taken again gives the version that it made before."""
    deck = await mended_version(decks, job, number, browser, data)
    if twin := decks.store.twin_of(deck, data):
        return twin
    decks.store.add(deck, data)
    return deck.id


def _comment(job: StoredJob, number: int, deck: StoredDeck) -> str:
    """It says what changed, since one version may have several mends."""
    if job.request["kind"] == "meta":
        return f"Limits for version {deck.number}. {job.outcome['mend']['summary']}"
    changed = job.outcome["alternatives"][number - 1]["summary"] if number else job.outcome["changed"]
    return f"A mend of version {deck.number}. {changed}"
