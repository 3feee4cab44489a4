format: 1
title: Stay off your back
idea: Pin and Feet to Back threaten a fall, which wins whatever the score. You must stop it at once, with a Defense.
moral: Points can be won back, but a fall cannot. Keep your last Defense for one.
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 1, hands: [[defense, reversal, near_fall_3], [takedown, pin]], shown: [[], [pin]]}
moves:
  - takedown
  - end_turn
  - play: reversal
    say: They hold a Pin, and you have only one Defense. Keep it, and answer this Takedown another way.
    instead:
      defense: Tempting! But then nothing could stop their Pin, and you would lose at once. Play the Reversal.
      pass: That keeps the Defense, but so does the Reversal, and it scores 2.
  - end_turn
  - pin
  - play: defense
    say: Here comes the Pin. This is what you kept your Defense for.
    instead:
      pass: That would lose the bout on the spot. Play your Defense.
  - end_turn
  - pass
  - play: near_fall_3
    say: You are safe, and still on top. Take the lead.
    instead:
      pass: They have just passed, so that would end the bout while you trail. Play the Near Fall.
  - end_turn
  - pass
  - pass
expect: {score: [5, 3], result: {winner: 0, how: decision}}
