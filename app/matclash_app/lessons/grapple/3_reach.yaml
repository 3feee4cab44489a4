format: 1
title: Use your reach
idea: An item in your hand gives reach. The fighter with the longer reach is dealt the difference in extra cards.
moral: Draw your longer item before the wrestling starts, and knock theirs away when you can.
game: grapple
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: none, kept: 2, square: b3}
    - {skill: high, ally: false, in_hand: 1, kept: none, square: d3}
  deals:
    - {hidden: [[9c, 4h], [Kd, Qs]], face_up: [[9d], []], board: [Jh, 6s, 2d, Ac, 7h]}
moves:
  - play: swap
    say: They hold an item of reach 1. You keep one of reach 2, but your hand is empty. Swap items.
    instead:
      step_*: Empty-handed, you would give them an extra card in every Versus. Swap first.
      wait: This quiet round is your chance to get ready. Swap items.
  - step_w
  - play: versus
    say: They have stepped in, and your reach is now 1 longer than theirs. Start a Versus.
    instead:
      swap: That would put your item away again. Start a Versus while you have the longer reach.
      wait: The extra card makes you the favourite, so start a Versus.
  - play: wager_3
    say: Your extra card, the open nine, makes a pair. That is a good start, so wager 3.
    instead:
      wager_*: With a pair and an extra card you are the favourite. Wager 3.
  - match
  - play: hold
    say: The shared cards have not helped you, and a jack in their hand would beat your nines. Hold the wager where it is.
    instead:
      raise_1: A raise could pay, but it makes a loss dearer too. Try holding this time.
      withdraw_*: A pair is too good to give up, and it costs nothing to stay. Hold.
  - hold
  - play: hold
    say: Now an ace could beat you as well. Hold again.
    instead:
      raise_1: With two higher cards showing, your nines are only fair. Hold.
      withdraw_*: They have not raised, so staying costs nothing more. Hold.
  - hold
  - play: unhand
    say: Your nines win. Unhand them, and you will get two extra cards in every Versus from now on.
    instead:
      hit: Five Tears is good, but an extra card helps in every hand to come. Unhand.
      "*": That leaves them their item. Unhand takes it out of the game.
expect: {in_hand: [2, null], progression: 2}
