"""Writing a config into the rules record, and a setup into a freshly dealt duel."""

from collections.abc import Sequence

from matclash_env.core.state import NOBODY, Array, Record
from matclash_env.errors import InputError
from matclash_env.games.grapple.config import NOTHING, Config, Deal, Fighter, Setup
from matclash_env.games.grapple.rules.cards import CARDS, NO_CARD
from matclash_env.games.grapple.rules.fighters import holder_of, reach
from matclash_env.games.grapple.rules.grid import coordinates, distance, square_of
from matclash_env.games.grapple.rules.state import (
    DRAWN,
    NO_ITEM,
    RATE_UNIT,
    Pool,
    Posture,
    Skill,
    Stage,
    Tier,
)
from matclash_env.render.words import counted


def write_rules(r: Record, config: Config) -> None:
    r.full_pools = r.start.pools = [getattr(config.pools, pool.label) for pool in Pool]
    r.start.skill = r.start.ally = r.start.in_hand = r.start.kept = DRAWN
    for seat, square in enumerate(config.squares()):
        _fix_fighter(r.start, seat, config.fighters[seat].model_copy(update={"square": square}))
    _write_choices(r.skill_choices, [Skill[name.upper()] for name in config.drawn.skills])
    _write_choices(r.ally_choices, config.drawn.allies)
    _write_choices(r.item_choices, [_item(item) for item in config.drawn.items])
    for skill in Skill:
        level = getattr(config.skills, skill.label)
        r.hidden_cards[skill], r.face_up_cards[skill] = level.hidden, level.face_up
        r.buy_in[skill] = level.buy_in
        r.pain_rate[skill] = round(level.pain_rate * RATE_UNIT)
        r.sleeper_rate[skill] = round(level.sleeper_rate * RATE_UNIT)
    for tier in Tier:
        result = getattr(config.tiers, tier.label)
        r.tier_of_wager[result.from_wager :] = tier
        r.tier_move[tier] = result.move
        r.tier_hit[tier] = [getattr(result.hit, pool.label) for pool in Pool]
    for option, value in (*config.grid, *config.rules):
        r[option] = Tier[value.upper()] if isinstance(value, str) else value


def _item(typed: int | str) -> int:
    return NO_ITEM if typed == NOTHING else int(typed)


def _write_choices(choices: Record, values: Sequence[int]) -> None:
    choices.count = len(values)
    choices.values[: len(values)] = values


def _fix_fighter(fighters: Record, seat: int, fixed: Fighter) -> None:
    for key, value in fixed.model_dump(exclude_none=True).items():
        if key == "square":
            fighters.column[seat], fighters.row[seat] = coordinates(value)
        elif key in ("in_hand", "kept"):
            fighters[key][seat] = _item(value)
        elif key == "skill":
            fighters.skill[seat] = Skill[value.upper()]
        elif key == "posture":
            fighters.posture[seat] = Posture[value.upper()]
        elif key == "ally":
            fighters.ally[seat] = value
        else:
            fighters.pools[seat, Pool[key.upper()]] = value


def arrange(s: Record, r: Record, config: Config, setup: Setup) -> None:
    for seat, fighter in enumerate(setup.fighters or ()):
        _fix_fighter(s, seat, fighter)
    config.grid.check([square_of(s, seat) for seat in range(2)])
    if setup.first is not None:
        s.turn = s.to_move = setup.first
    if setup.round > r.round_limit:
        raise InputError(f"round: {setup.round} is past rules.round_limit, which is {r.round_limit}")
    s.round_number = setup.round
    s.first = s.turn if setup.round % 2 else 1 - s.turn
    _arrange_wrestling(s, r, setup)
    s.script.deals = len(setup.deals)
    s.script.hidden = s.script.face_up = s.script.board = NO_CARD
    for number, deal in enumerate(setup.deals):
        _script_deal(s, r, number, deal)


def _arrange_wrestling(s: Record, r: Record, setup: Setup) -> None:
    if setup.progression and setup.wrestling is False:
        raise InputError("progression: only wrestling fighters have an advantage, but wrestling is false")
    s.progression = setup.progression
    s.wrestling = bool(setup.wrestling or setup.progression)
    if s.wrestling and distance(s) > 1:
        raise InputError(
            f"wrestling fighters are neighbours, but {square_of(s, 0)} and {square_of(s, 1)} are not"
        )
    if setup.pinned_rounds:
        s.pinned_by, s.pinned_rounds = holder_of(s, Stage.PINNED), setup.pinned_rounds
        if s.pinned_by == NOBODY:
            raise InputError("pinned_rounds: nobody holds Pinned; set progression to 3 or -3")
        if s.pinned_rounds >= r.pin_rounds:
            raise InputError(f"pinned_rounds: the duel ends in a fall at {r.pin_rounds} (rules.pin_rounds)")


def _script_deal(s: Record, r: Record, number: int, deal: Deal) -> None:
    for seat in range(2):
        skill = Skill(s.skill[seat])
        # Swapping and unhanding can change the reach before this deal, so allow for the most.
        longest = max(reach(s.in_hand[seat]), reach(s.kept[seat]))
        limits = {"hidden": r.hidden_cards[skill], "face_up": r.face_up_cards[skill] + longest}
        for key, most in limits.items():
            named = getattr(deal, key)[seat]
            if len(named) > most:
                raise InputError(
                    f"deals[{number}].{key}[{seat}]: names {counted(len(named), 'card')}, but player_{seat} "
                    f"({skill.label} skill, reach up to {longest}) gets at most {most}; "
                    "fix the skill and items under 'fighters'"
                )
            _write_cards(s.script[key][number, seat], named)
    _write_cards(s.script.board[number], deal.board)


def _write_cards(target: Array, names: list[str]) -> None:
    target[: len(names)] = [CARDS[name] for name in names]
