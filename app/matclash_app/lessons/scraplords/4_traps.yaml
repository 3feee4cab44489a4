format: 1
title: Set a trap
idea: A character can set a trap on a tile beside it. A beaten character lies face down, and whoever steps there claims it.
moral: They see where a trap lies, but not its kind. Claim a face-down card quickly, because either side may.
game: scraplords
setup:
  first: 0
  actions_left: 1
  hands: [[crusher], [patch]]
  board: [{d2: tin_scout}, {e3: crane_queen}]
  draws: [[patch], [bolts]]
moves:
  - play: d2
    say: Their Crane Queen is two steps from your gate, and you have one action left. Choose your Scout, on d2.
    instead:
      "*": Then the Queen would walk into your gate, and score. Choose your Scout.
  - play: crusher
    say: The Scout is too weak to fight her. Choose the Crusher in your hand.
    instead:
      right: That blocks her, but she would beat the Scout in a duel. The Crusher is a better welcome.
      "*": That leaves her path open. Choose the Crusher.
  - play: right
    say: Set it in her path, on e2, to the right of your Scout.
    instead:
      "*": She would walk straight past that tile. Her shortest way is through e2.
  - d4
  - forward
  - end_turn
  - play: d2
    say: She risked it, and lies face down. She is nobody's bounty yet. Choose your Scout.
    instead:
      "*": Claim her first, before they can come for her. Choose your Scout.
  - play: right
    say: Step onto e2 to claim her.
    instead:
      "*": The bounty lies on e2. Step there.
expect: {back_lots: [[crane_queen], []]}
