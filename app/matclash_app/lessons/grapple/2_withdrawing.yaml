format: 1
title: Know when to leave
idea: Until the first showdown, you may withdraw from a bad hand by stepping out of reach. It costs your bets and your next round.
moral: Watch their open cards. Once a Versus reaches its showdown you are wrestling, and nobody can withdraw.
game: grapple
setup:
  first: 1
  fighters:
    - {skill: mid, ally: false, in_hand: none, kept: none}
    - {skill: mid, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[Kc], [4d]], face_up: [[Jd], [8s]], board: [8h, 8d, 3c, 2s, 6h]}
moves:
  - versus
  - wager_1
  - play: match
    say: They attack. At this skill, one card each lies open. Your king and jack are worth 1 Sweat, so match.
    instead:
      withdraw_*: Two high cards are a fair start, and it costs only 1 to see three more. Match.
  - raise_1
  - play: withdraw_w
    say: Their open eight makes three eights, and they raise. Get out! On the grid, press the arrow that points straight left.
    instead:
      match: Brave, but you would very likely lose the wager, and be hit as well. Withdraw by the arrow that points left.
      withdraw_*: Right idea, and that square would do too. For this lesson, go straight left.
expect: {squares: [a3, c3], sweat: [33, 34], tears: [20, 20], wrestling: false}
