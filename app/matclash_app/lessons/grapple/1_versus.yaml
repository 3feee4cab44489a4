format: 1
title: A hand of poker
idea: Each contest, a Versus, is a hand of poker played for Sweat. The loser pays the wager, and a bigger wager earns a bigger result.
moral: Bet big with a strong hand. Whoever runs out of Blood, Sweat or Tears passes out, and loses.
game: grapple
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: none, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[As, Ah], [Kd, Qd]], board: [Ad, 7c, Ks, 2h, 9s]}
moves:
  - play: versus
    say: They are on the next square, within your reach. Start a Versus.
    instead:
      wait: Nothing happens if you wait. Start a Versus, and see your cards.
  - play: wager_3
    say: Two aces, the best start there is. Open with the biggest wager.
    instead:
      wager_*: That is safe, but the winner gets their wager back. With aces, wager 3.
  - match
  - play: raise_1
    say: You both share the cards in the middle, and your best five count. That makes three aces. Raise!
    instead:
      hold: Holding keeps the stakes low, and you are very likely to win. Raise.
      withdraw_*: There is no need to run with three aces. Raise.
  - match
  - hold
  - play: raise_1
    say: One more shared card, and your last chance to bet. A wager of 5 doubles the Tears of your hit, so raise.
    instead:
      hold: At 4 your hit takes 5 Tears, and at 5 it takes 10. Raise.
      withdraw_*: You would give up a hand that is almost sure to win. Raise.
  - match
  - hold
  - play: hit
    say: You win, and move up to Pinned on the track. Now pick your result. Hit them, for half of their Tears.
    instead:
      sleeper_*: A strong hold, which a later lesson shows. It costs your own Sweat, and Hit is free.
      pain_*: That buys Tears with your own Sweat. Hit takes 10 of them for free.
      "*": That has its uses, but does no damage now. Hit takes 10 of their 20 Tears.
expect: {tears: [20, 10], progression: 3}
