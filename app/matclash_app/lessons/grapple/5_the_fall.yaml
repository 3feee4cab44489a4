format: 1
title: Hold the pin
idea: Keep them Pinned at the end of three rounds in a row, theirs or yours, and you win by a fall.
moral: You win by a knockout or a fall. After 80 rounds, whoever has the advantage wins instead.
game: grapple
setup:
  first: 1
  progression: 3
  pinned_rounds: 1
  fighters:
    - {skill: high, ally: false, in_hand: none, kept: none, sweat: 6}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[Tc, 5d], [Qs, 3h]], board: [Kh, 5s, 8c, 2d, Jc]}
moves:
  - versus
  - wager_1
  - match
  - hold
  - play: hold
    say: They are Pinned, and must win a Versus to get out. Your pair is small and your Sweat is low, so hold.
    instead:
      raise_1: If you lost, a bigger wager would push you further back along the track. Hold.
  - hold
  - play: hold
    say: Nothing has changed. Keep the stakes low.
    instead:
      raise_1: You need no big result, only to keep the pin. Hold.
  - play: hit
    say: Your fives are enough, so the pin holds for a second round. Take the free Hit.
    instead:
      sleeper_*: You have too little Sweat to finish them that way. Hit costs nothing.
      pain_*: You have too little Sweat to finish them that way. Hit costs nothing.
      throw: Once you took it, a throw would end the wrestling, and your pin with it. Hit.
      "*": That would keep the pin too, but it does no damage. Hit.
  - play: wait
    say: Two rounds of three, and this one is yours. What is the surest way to keep the pin?
    instead:
      versus: You might lose that hand, and the pin with it. Just wait, and the fall is yours.
      let_go: That would throw the pin away. Just wait, and the fall is yours.
expect: {result: {winner: 0, how: fall}}
