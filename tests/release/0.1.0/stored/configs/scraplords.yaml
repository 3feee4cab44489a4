# scraplords-v0
format: 1
cards:
- name: sniper
  type: character
  count: 4
  attack: 3
  defense: 2
  value: 1
  range: 3
- name: duelist
  type: character
  count: 4
  attack: 3
  defense: 3
  value: 3
  first_strike: true
- name: wall
  type: character
  count: 4
  attack: 0
  defense: 5
  value: 2
- name: gem
  type: bounty_item
  count: 2
  value: 3
- name: fence
  type: back_lot_defense
  count: 2
- name: scoop
  type: free_draw
  count: 2
- name: spike
  type: attack_upgrade
  count: 4
  bonus: 3
- name: plate
  type: defense_upgrade
  count: 4
  bonus: 1
- name: acid
  type: condition
  count: 2
  bonus: 3
- name: glue
  type: stopping_trap
  count: 2
- name: mine
  type: defeating_trap
  count: 2
- name: door
  type: tele_portal
  count: 2
- name: bribe
  type: bargaining_chip
  count: 2
deck: {}
decks:
- sniper: 5
  duelist: 3
  gem: 2
  fence: 1
  spike: 4
  acid: 2
  mine: 2
  door: 2
  bribe: 1
- duelist: 4
  wall: 5
  gem: 1
  scoop: 2
  spike: 2
  plate: 4
  glue: 3
  mine: 1
  bribe: 2
rules:
  bounties_to_win: 5
  turn_limit: 24
  owner_may_claim: false
  scorer_counts: false
  duel_bonus: 2
  first_strike_bonus: 1
