"""The rules for somebody who has never played poker, told around one round. The numbers are the config's."""

from collections.abc import Iterator

from matclash_env.core.state import Record
from matclash_env.games.grapple.config import Config
from matclash_env.games.grapple.render.words import losses_in_words, stage_name
from matclash_env.games.grapple.rules.fighters import after_move
from matclash_env.games.grapple.rules.state import Stage, Tier
from matclash_env.render.words import counted, credit, sentences, titled


def how_to_play(config: Config, r: Record) -> list[str]:
    grid, pools = config.grid, config.pools
    return [
        f"Two fighters take rounds in turn, on a grid of {grid.columns} by {grid.rows} squares. "
        f"Each has three pools: {pools.blood} Blood, {pools.sweat} Sweat and {pools.tears} Tears. Empty any "
        "one of theirs and you win. You also win by keeping them Pinned for "
        f"{counted(config.rules.pin_rounds, 'round')} in a row.",
        "You attack by starting a Versus: a hand of poker, with Sweat at stake. Here is one, step by step.",
        *_one_round(config, r),
        "The hands, from weakest to strongest: high card (nothing matches); a pair; two pair; three of a "
        "kind; a straight (five ranks in a row); a flush (five of one suit); a full house (three of a kind "
        "and a pair); four of a kind; a straight flush (five in a row of one suit).",
        "Between hands of one kind, the higher ranks win: ace, king, queen, jack, then ten down to two. You "
        "are always told what your cards make so far.",
        *_the_rest(config),
        credit("Foregone Trail", "its publisher") + " The rounds, the limits and the endings are ours.",
    ]


def _one_round(config: Config, r: Record) -> Iterator[str]:
    options = config.rules
    opening, raised = min(options.opening_limit, 2), min(options.raise_limit, 1)
    wager = opening + raised
    tier = Tier(r.tier_of_wager[wager])
    stage, hit = (
        stage_name(after_move(r, 0, tier)),
        losses_in_words(dict(getattr(config.tiers, tier.label).hit)),
    )
    yield (
        "Step 1, the deal. You stand next to them and start a Versus. Each of you pays a little Sweat, the "
        "buy-in, and is dealt playing cards; your skill sets both. Say that you get A♦ J♥, an ace and a "
        "jack, and they get two cards that you cannot see."
    )
    yield (
        f"Step 2, the wager. You may stake up to {options.opening_limit} Sweat. You wager {opening}, and "
        "they match it."
    )
    yield (
        "Step 3, the board. Three cards are turned face up, the flop: J♠ 7♦ 2♣. Cards on the board count "
        "for both of you, so you now have two jacks, which is a pair."
    )
    betting = (
        "Each of you may now hold, which leaves the wager as it is, or raise it by up to "
        f"{options.raise_limit}. You raise by {raised}. They match that and hold, so the wager is {wager}."
        if raised
        else "Each of you holds, which leaves the wager as it is."
    )
    yield f"Step 4, the betting. {betting} A fourth card is turned, called the turn: 9♥. You both hold."
    yield (
        "Step 5, the showdown. The last card is turned, the river: 3♣. You both show, and each takes the "
        "best five of their own cards and the board's. They hold K♦ J♦, a pair of jacks too. So the highest "
        "card outside the pair decides, the kicker: your ace beats their king."
    )
    prize = (
        f"You gain the advantage in the wrestling, which moves from Neutral to {stage}. Then you either hit "
        f"them for {hit}, or take a wrestling action."
        if options.hit_moves_progression
        else f"You either hit them for {hit}, or move the advantage from Neutral to {stage} and take a "
        "wrestling action."
    )
    yield (
        f"Step 6, the result. They lose the wager, {wager} Sweat, and you keep yours. {prize} Now it is "
        "their round."
    )


def _the_rest(config: Config) -> Iterator[str]:
    options = config.rules
    tiers = [
        f"From {result.from_wager} it is {tier}: {counted(result.move, 'stage')} of advantage, and a hit "
        f"takes {losses_in_words(dict(result.hit))}."
        for tier, result in config.tiers
    ]
    yield sentences("The larger the wager, the larger the result.", *tiers)
    yield (
        f"The advantage has three stages. At {stage_name(Stage.PUT_OVER)} you may knock away their item, or "
        "change posture. At Held you may also spend Sweat to take their Tears. At Pinned you may also spend "
        "Sweat to take theirs, throw them, or have an ally hit them. If they were Pinned already, the ally "
        "ties them up, and you win."
    )
    yield (
        f"One hold may spend up to {options.spend_limit} Sweat. A throw is taken in your next round. It puts "
        f"them on the ground within {counted(options.throw_range, 'square')} of you, and does the damage of "
        f"the {options.throw_hit} tier, or of the {options.assisted_throw_hit} tier if you have an ally."
    )
    yield (
        "With poor cards you may withdraw instead of betting, if you are standing and have room to step "
        "back. It costs what you have bet so far, and your next round. The first showdown starts the "
        "wrestling, and while that lasts nobody can withdraw."
    )
    yield (
        "In place of a Versus you may wait, step closer, get up, or swap the item in your hand for the one "
        "that you keep. An item with a longer reach than theirs earns you extra cards, dealt face up."
    )
    for name, weapon in config.weapons.items():
        hits = [f"{t.label}, {losses_in_words(dict(hit))}" for t in Tier if (hit := getattr(weapon, t.label))]
        damage = f"In your hand, its hits take: {'; '.join(hits)}." if hits else ""
        yield sentences(f"Weapon: {titled(name)}, with reach {weapon.reach}.", damage)
    level = "then whoever went second" if options.ties_go_to_second else "or else it is a draw"
    yield (
        f"After {counted(options.round_limit, 'round')}, the advantage wins, then the fuller pools, {level}."
    )
