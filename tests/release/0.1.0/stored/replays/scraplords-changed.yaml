format: 1
game: scraplords-v0
config:
  cards:
  - {name: sniper, type: character, count: 4, attack: 3, defense: 2, value: 1, range: 3}
  - {name: duelist, type: character, count: 4, attack: 3, defense: 3, value: 3, first_strike: true}
  - {name: wall, type: character, count: 4, attack: 0, defense: 5, value: 2}
  - {name: gem, type: bounty_item, count: 2, value: 3}
  - {name: fence, type: back_lot_defense, count: 2}
  - {name: scoop, type: free_draw, count: 2}
  - {name: spike, type: attack_upgrade, count: 4, bonus: 3}
  - {name: plate, type: defense_upgrade, count: 4, bonus: 1}
  - {name: acid, type: condition, count: 2, bonus: 3}
  - {name: glue, type: stopping_trap, count: 2}
  - {name: mine, type: defeating_trap, count: 2}
  - {name: door, type: tele_portal, count: 2}
  - {name: bribe, type: bargaining_chip, count: 2}
  deck: {}
  decks:
  - {sniper: 5, duelist: 3, gem: 2, fence: 1, spike: 4, acid: 2, mine: 2, door: 2, bribe: 1}
  - {duelist: 4, wall: 5, gem: 1, scoop: 2, spike: 2, plate: 4, glue: 3, mine: 1, bribe: 2}
  rules: {bounties_to_win: 5, turn_limit: 24, owner_may_claim: false, scorer_counts: false, duel_bonus: 2,
    first_strike_bonus: 1}
seed: 14118829390137773755
moves: [draw, draw, draw, end_turn, draw, draw, draw, wall, e1, stop, draw, draw, draw, draw, draw, draw,
  duelist, f1, stop, duelist, c1, right, forward, stop, duelist, c1, forward, forward, stop, duelist,
  f1, forward, forward, forward, f4, mine, left, e1, glue, forward, duelist, d1, left, stop, draw, sniper,
  e1, forward, e2, attack_forward, spend_2, strike, plate, plate, plate, bribe, draw, d2, left, f1, recall,
  c3, forward, c4, forward, c5, forward, c2, glue, right, c1, recall, draw, duelist, f1, forward, forward,
  right, f4, mine, right, e2, left, wall, d1, forward, stop, c2, attack_forward, spend_1, strike, stand,
  duelist, f1, forward, back, forward, f4, left, e4, duel_forward, spend_2, strike, stand, draw, end_turn,
  sniper, f1, forward, f2, attack_forward, spend_2, strike, stand, f2, mine, forward, duelist, c1, right,
  left, forward, duelist, f1, stop, f2, attack_forward, spend_2, team_left, plate, bribe, wall, c1, right,
  left, wall, d1, stop, d1, attack_forward, spend_1, spike, strike, bribe, e5, duel_forward, spend_2,
  strike, stand]
expect:
  result: {winner: 0, how: bounties}
