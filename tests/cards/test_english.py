"""Card text as it is printed on cards, in the games' own words."""

from cards import wordings
from matclash_env.games.scuffle.rules.cards import WORDS as SCUFFLE


def test_wrestling_wordings_have_their_meanings():
    cases = list(wordings.cases("wrestling"))
    read = {typed: SCUFFLE.parse(typed, self=["Ankle Pick"]) for _, _, typed in cases}
    assert len(read) > 150
    assert [typed for _, meaning, typed in cases if read[typed] != SCUFFLE.parse(meaning)] == []
