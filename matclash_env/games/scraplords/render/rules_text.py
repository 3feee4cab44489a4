"""How to play under one config, in a few paragraphs. Every option shows in them."""

from matclash_env.core.state import Record
from matclash_env.games.scraplords.config import Config
from matclash_env.games.scraplords.render.faces import ground_note
from matclash_env.games.scraplords.rules.cards import HAND_SIZE, MAX_CHAIN, MAX_COMBINED
from matclash_env.render.words import counted, credit, sentences

_ABOUT_ABILITIES = (
    "Some cards have abilities, and the board shows each character's numbers as abilities make them. Friends "
    "are one player's characters on the board. A face-down card has no ability, and each copy in a Back-Lot "
    "works for whoever holds it there."
)
_ABOUT_REACTIONS = (
    "An ability that says 'may', or has a cost, can be declined. You are asked for a reaction whenever you "
    f"could hold one, so being asked tells nothing. One move sets off at most {MAX_CHAIN} abilities."
)


def rules_in_words(config: Config, r: Record) -> list[str]:
    paragraphs = [_goal(config), _turn(config), _attack(config), _outcome(config), _gates(config)]
    if config.field_effects:
        effects = (
            f"{tile}: {ground_note(dict(each)) or 'none'}" for tile, each in config.field_effects.items()
        )
        paragraphs.append(
            "A tile with a field effect changes whoever stands on it, or what a paid move onto it takes. "
            f"As player 0 names them, they are {'; '.join(effects)}."
        )
    if r.triggers:
        paragraphs.append(sentences(_ABOUT_ABILITIES, _ABOUT_REACTIONS if r.has_questions else ""))
    publisher = credit("ScrapLords: Bounty Bash", "its publisher (ScrapleagueTv on YouTube)")
    return [*paragraphs, f"{publisher} The default cards are ours."]


def _goal(config: Config) -> str:
    options = config.rules
    decks = (
        "The cards are split at random between the players"
        if config.decks is None
        else "Each has their own deck"
    )
    return (
        f"Gather {counted(options.bounties_to_win, 'bounty card')} in your Back-Lot to win. After "
        f"{counted(options.turn_limit, 'turn')}, more of them wins, then more value. {decks}, and both start "
        f"by drawing {HAND_SIZE}."
    )


def _turn(config: Config) -> str:
    costs = (
        "Some cards say that they take more."
        if any((card.action_cost or 0) > 1 for card in config.cards)
        else ""
    )
    return sentences(
        f"A turn is a free draw and up to {counted(config.rules.actions_per_turn, 'action')}. For one "
        "action, draw, or put a character on one of your gates, from where it may walk as many free steps as "
        "its value. Or choose a character on the board and move it one tile, set a trap beside it, or recall "
        "it.",
        costs,
    )


def _attack(config: Config) -> str:
    options = config.rules
    damage = "Damage does not carry over."
    if options.damage_lasts:
        damage = "A failed attack's total, less their upgrades, comes off that defense until the turn ends."
    return (
        f"A character attacks in a straight line, with up to {MAX_COMBINED} of your actions: each deals its "
        "attack plus the upgrades that you add. The defender may answer with cards, and loses if the total "
        f"is at least their defense. {damage} A defender with first strike cancels an attack from the next "
        f"tile if its attack plus {options.first_strike_bonus} reaches the attacker's defense."
    )


def _outcome(config: Config) -> str:
    options = config.rules
    claimant = "either side" if options.owner_may_claim else "the other side"
    return sentences(
        f"A duel, against the next tile, adds {options.duel_bonus}: if it wins, the attacker moves in and "
        f"claims the loser as a bounty. After any other attack the loser lies face down until {claimant} "
        "claims it by stepping there. For one more action, once a turn, an ally beside the target adds its "
        "attack; if that wins, the ally moves in and claims it, and your turn ends.",
        "A trap under the defender springs before a duel is fought." if options.traps_first else "",
    )


def _gates(config: Config) -> str:
    bounty = "a bounty of your choice" if config.rules.thief_chooses else "the best bounty"
    scorer = "joins your Back-Lot as a bounty too" if config.rules.scorer_counts else "is discarded"
    return (
        f"A character that reaches one of the far gates steals {bounty} from their Back-Lot, unless a card "
        f"there guards it, and {scorer}."
    )
