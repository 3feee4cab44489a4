format: 1
title: Put them to sleep
idea: Each win moves you along the track, through Put Over and Held to Pinned. Later stages unlock holds, which spend your Sweat for damage.
moral: Look for their lowest pool. A hit or a pain submission takes Tears, and a sleeper takes Sweat.
game: grapple
setup:
  first: 1
  progression: 2
  fighters:
    - {skill: high, ally: false, in_hand: none, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none, sweat: 24}
  deals:
    - {hidden: [[Kh, 9h], [Qc, Jd]], board: [2h, 7h, Qh, 4s, 8c]}
moves:
  - versus
  - wager_1
  - play: match
    say: You have them Held, and they fight back. Nobody withdraws while wrestling, so match.
  - hold
  - play: raise_1
    say: Five hearts make a flush! They cannot run, so raise.
    instead:
      hold: A flush seldom loses, and they must pay whatever you wager. Raise.
  - match
  - hold
  - play: raise_1
    say: Every point that they lose here comes off their Sweat. Raise again.
    instead:
      hold: One more point of their Sweat is about to matter. Raise.
  - match
  - play: sleeper_hold_5
    say: Pinned! They have 20 Sweat left, and a sleeper hold takes 4 for each 1 of yours. Finish it.
    instead:
      sleeper_*: Nearly! That leaves them awake. It takes 5 of your Sweat to drain all 20.
      "*": They would fight on after that. Sleeper hold 5 takes all their Sweat, and wins.
expect: {result: {winner: 0, how: pass_out}}
