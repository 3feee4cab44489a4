# Combinations for benchmarks/meta.py, model-written before the search for them existed, and never tuned since.
# Each is planted in a pool of its own. Change nothing here: add new ones at the end.
format: 1
combinations:
  - - {name: signal_mast, type: perk, ability: "in the Back-Lot, if relay_box is on your side: friends get attack +3, friends get defense +3"}
    - {name: relay_box, like: guard_dog}
  - - {name: tin_moth, like: tin_scout, tags: [moth]}
    - {name: arc_lamp, type: perk, ability: "in the Back-Lot: friends tagged moth get attack +4, friends tagged moth get defense +8, friends tagged moth get free steps +2"}
  - - {name: red_key, like: guard_dog}
    - {name: blue_key, type: perk, ability: "in the Back-Lot, if behind: friends on own gate get defense +1"}
    - {name: vault_door, type: perk, ability: "in the Back-Lot, if red_key is on your side and blue_key is on your side: enemies cannot move, friends get attack +3"}
  - - {name: colossus, like: crane_queen, attack: 6, defense: 15, ability: "to activate: needs power_cell on your side; always: capture by moving; always: free steps +2"}
    - {name: power_cell, type: perk, ability: "in the Back-Lot, if behind: friends on own gate get attack +1"}
  - - {name: fence, type: perk, ability: "at start of turn, if pickpocket is on your side: steal 1 bounty card"}
    - {name: pickpocket, like: tin_scout}
  - - {name: fuel_can, like: bolts, tags: [fuel]}
    - {name: furnace, type: perk, ability: "in the Back-Lot: friends get attack +3 for each card tagged fuel in your discards, friends get defense +3 for each card tagged fuel in your discards"}
  - - {name: rail_cart, like: tin_scout, tags: [rail]}
    - {name: rail_yard, type: perk, ability: "in the Back-Lot, if switch_lever is on your side: friends tagged rail capture by moving, friends tagged rail get free steps +4, friends tagged rail cannot be attacked"}
    - {name: switch_lever, like: guard_dog}
  - - {name: cannonball, like: rivet_rat, ability: "on activation, if big_cannon is on your side: take 4 free steps, draw 2"}
    - {name: big_cannon, type: perk, ability: "in the Back-Lot, if behind: friends on own gate get defense +1"}
  - - {name: ore_plate, like: patch, tags: [ore]}
    - {name: smelter, type: perk, ability: "at start of turn, if there are 1 or more cards tagged ore in your discards: gain 3 actions, draw 1"}
  - - {name: ringmaster, like: pipe_bruiser}
    - {name: big_top, like: guard_dog}
    - {name: grand_finale, type: perk, ability: "at end of turn, if ringmaster is on your side and big_top is on your side: steal 3 bounty cards"}
