"""What fills the slots of ScrapLords' abilities: numbers, characters, places, times and decisions."""

from enum import auto

from matclash_env.jit.compiling import Code


class Phase(Code):
    """What the seat to move decides."""

    TURN = 0  # A character to order or to activate, a draw, or the end of the turn.
    GATE = auto()  # Where the new character enters.
    FREE_MOVE = auto()  # Its bounty movement, or the steps that an ability gives.
    ORDER = auto()  # What the selected character does.
    TRAP = auto()  # On which side of it the trap goes.
    COMBINE = auto()  # How many actions the attack takes.
    ARM = auto()  # The attack's cards, and its ally.
    DEFEND = auto()
    SWAP = auto()  # With whom the selected character changes places.
    OFFER = auto()  # Whether to use an ability that has been set off.
    REACT = auto()  # Which cards to play in answer to something other than an attack.
    OPTION = auto()  # Which side of an ability's `or`.
    CHOOSE = auto()  # Which character an effect falls on.
    JUMP = auto()  # To which tile the selected character goes.
    DISCARD = auto()  # Which card leaves the hand.
    SCRAP = auto()  # Which card leaves the seat's own Back-Lot.
    STEAL = auto()  # Which bounty it takes from the other.
    RETRIEVE = auto()  # Which card it takes from its discards.


class Stat(Code):
    ATTACK = 0
    DEFENSE = auto()
    STEPS = auto()
    RANGE = auto()


class Group(Code):
    """Of characters that stand on the board. A character is one of its own friends."""

    FRIENDS = 0
    OTHER_FRIENDS = auto()
    ADJACENT_FRIENDS = auto()
    ENEMIES = auto()
    ADJACENT_ENEMIES = auto()
    CHARACTERS = auto()
    OTHER_CHARACTERS = auto()
    ADJACENT_CHARACTERS = auto()
    THAT = auto()  # The one last chosen, or else the one that set the ability off.
    THIEF = auto()
    ATTACKER = auto()
    TARGET = auto()


class Region(Code):
    """As the ability's player sees the board."""

    OWN_GATE = 0
    ENEMY_GATE = auto()
    GATE = auto()
    OWN_HALF = auto()
    ENEMY_HALF = auto()


class Measure(Code):
    """A printed number."""

    ATTACK = 0
    DEFENSE = auto()
    VALUE = auto()


class Family(Code):
    """Of cards off the board."""

    CHARACTER = 0
    BOUNTY = auto()
    PERK = auto()
    TRAP = auto()
    ATTACK_UPGRADE = auto()
    DEFENSE_UPGRADE = auto()


class Pile(Code):
    OWN_BACK_LOT = 0
    ENEMY_BACK_LOT = auto()
    BACK_LOTS = auto()
    OWN_DISCARDS = auto()
    ENEMY_DISCARDS = auto()
    OWN_HAND = auto()
    ENEMY_HAND = auto()
    BOARD = auto()
    BOARD_OR_OWN_BACK_LOT = auto()
    BOARD_OR_BACK_LOTS = auto()


class Trait(Code):
    """What a character has or lacks, with no number."""

    CANNOT_MOVE = 0
    CANNOT_ATTACK = auto()
    CANNOT_BE_ATTACKED = auto()
    CANNOT_BE_CAPTURED = auto()
    ONLY_DUELS = auto()
    IGNORES_TRAPS = auto()
    FIRST_STRIKE = auto()
    IGNORES_FIRST_STRIKE = auto()
    KEEPS_STEPS = auto()


class Reach(Code):
    """The vacant tiles that a jump may end on."""

    ANYWHERE = 0  # But for the enemy gates.
    DIAGONAL = auto()
    BESIDE_A_FRIEND = auto()


class Lasts(Code):
    THIS_TURN = 0
    UNTIL_OWN_TURN = auto()
    THROUGH_OWN_TURN = auto()
    THROUGH_ENEMY_TURN = auto()
    FOR_GOOD = auto()
