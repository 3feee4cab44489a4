format: 1
title: Big throws
idea: Throw, Chest Wrap and Feet to Back score big and threaten a fall, which wins at once unless a Defense stops it.
moral: Freestyle is full of threats. Keep your last Defense for one, and throw when theirs are gone.
game: freestyle
config: {rules: {draws: 0}}
setup:
  first: 1
  hands: [[defense, reversal, gut_wrench, chest_wrap], [takedown, throw]]
  shown: [[], [throw]]
moves:
  - takedown
  - end_turn
  - play: reversal
    say: They hold a Throw, and you have only one Defense. Keep it, and answer this Takedown another way.
    instead:
      defense: Tempting! But you would be back in neutral with nothing to stop their Throw. Play the Reversal.
      pass: That keeps the Defense, but so does the Reversal, and it scores 2.
  - end_turn
  - pass
  - play: gut_wrench
    say: You are on top. Turn them for 2 more.
    instead:
      pass: That would let them up for nothing. Play the Gut Wrench.
  - end_turn
  - throw
  - play: defense
    say: Here comes the Throw. They keep its 5 points, but your Defense stops the fall.
    instead:
      pass: That would lose the bout on the spot. Play your Defense.
  - end_turn
  - pass
  - play: chest_wrap
    say: You trail 4–7, but their hand is empty, so they hold no Defense. Go for the fall!
    instead:
      pass: They have just passed, so that would end the bout while you trail. Play the Chest Wrap.
  - pass
expect: {result: {winner: 0, how: fall}}
