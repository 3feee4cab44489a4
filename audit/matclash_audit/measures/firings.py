"""How often each ability fires."""

from collections import defaultdict
from functools import partial
from types import MappingProxyType

import numpy as np

from matclash_audit.budget import Amount
from matclash_audit.findings import Finding, Kind
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.log import Log
from matclash_env.batch import Batch
from matclash_env.cards.abilities import MAX_ABILITIES
from matclash_env.cards.firings import count_firings
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.editing.values import card_rows

COUNTED = Amount(
    "steps of each player in which firings are counted", 200_000, 500_000, same_in_every_game=True
)
_ENOUGH_GAMES = 2_000
_SILENT = Kind(
    "silent_ability",
    "warning",
    "Loosen the ability's trigger or its conditions, or take it off {cards}.",
    per_card=True,
)


class Firings(Measure):
    doing, time = "counting the abilities", 1
    blank = MappingProxyType({"abilities": []})
    page = """
{% if audit.abilities %}
<details class="panel" open><summary>How often each ability fires</summary><div class="scroll"><table>
<tr><th>Card</th><th>Ability</th><th class="n">Times in 100 games</th></tr>
{% for one in audit.abilities %}
<tr><td>{{ label(one.card) }}</td><td>{{ one.ability }}</td>
<td class="n">{{ "%.1f"|format(100 * one.fired / one.games) }}</td></tr>
{% endfor %}
</table></div></details>
{% endif %}
"""

    def take(self, study: Study) -> Result:
        game, steps = study.game, study.plan.amount(COUNTED)
        abilities = _abilities(game)
        if not abilities or "fired" not in (game.core.state.names or ()):
            return Result(json=self.blank)
        logs = [study.games.self_play.log, *study.games.logs.values()]
        found = study.jobs.run([partial(_count, game, log, steps) for log in logs])
        (fired, games), all_games = found[0], sum(games for _, games in found)
        # A card that is never played, or a fault on its face, says more than its silence does.
        told = {finding.cards[0] for finding in study.findings if finding.kind.per_card}
        cards, counted, silent = list(card_rows(game)), [], []
        for (name, row, text), kinds in abilities.items():
            times = int(fired[kinds, row].sum())
            counted.append({"card": name, "ability": text, "fired": times, "games": games})
            own, ever = [cards[kind] for kind in kinds], any(counts[kinds, row].any() for counts, _ in found)
            if not ever and all_games >= _ENOUGH_GAMES and not told & set(own):
                summary = f"The ability '{text}' of {own[0]} never fired in {all_games:,} games."
                shown = study.games.self_play.played_with(game, own[:1])
                silent.append(Finding(_SILENT, summary, 3, own, **shown))
        return Result(silent, {"abilities": counted})


def _abilities(game: Game) -> dict[tuple[str, int, str], list[int]]:
    """Those that can fire, by the card's name, their row and their text: the kinds of card that have them."""
    found = defaultdict(list)
    for kind, (card, abilities) in enumerate(zip(card_rows(game).values(), game.abilities, strict=False)):
        for row, ability in enumerate(abilities):
            if card["count"] and not ability.when.code.word.lasting:
                found[card["name"], row, ability.text].append(kind)
    return found


def _count(game: Game, log: Log, steps: int) -> tuple[Array, int]:
    """The firings by card and ability in the log's first games, and the number of those."""
    going, kinds = np.flatnonzero(log.starts < steps), len(game.abilities)
    games, counts = len(going), np.zeros((kinds, MAX_ABILITIES), np.int64)
    batch = Batch(game, games, threads=1, on_illegal="forfeit")
    batch.reset(log.seeds[going])
    state = batch.get_state()
    for made in range(log.lengths[going].max()):
        going = going[live := log.lengths[going] > made]
        batch.step(log.action[log.starts[going] + made], batch.set_state(state[live]), restart=False)
        state = batch.get_state()
        counts += count_firings(state.records()["fired"], kinds).sum(axis=0)
    return counts, games
