# scuffle-v0
format: 1
cards:
- name: blue
  type: action
  count: 9
  colour: blue
- name: yellow
  type: action
  count: 7
  colour: yellow
- name: green
  type: action
  count: 5
  colour: green
- name: shot
  type: scoring
  count: 5
  position: neutral
  attack: blue
  defend: green
  points: 3
  after: top
- name: shot
  type: scoring
  count: 4
  position: neutral
  attack: green
  defend: blue
  points: 3
  after: top
- name: roll
  type: scoring
  count: 4
  position: bottom
  attack: yellow
  defend: yellow
  points: 1
  after: neutral
- name: tilt
  type: scoring
  count: 4
  position: top
  attack: blue
  defend: yellow
  points: 5
- name: slip
  type: scoring
  count: 2
  position: any
  attack: yellow
  defend: blue
  points: 0
  after: bottom
- name: cradle
  type: scoring
  count: 1
  position: top
  attack: green
  defend: green
  points: fall
- name: locked_hands
  type: infraction
  count: 3
  position: bottom
  chart: penalty
- name: stalling
  type: infraction
  count: 3
  chart: stalling
- name: restart
  type: conduct
  count: 2
  position: top
  after: neutral
- name: conduct
  type: conduct
  count: 2
- name: whistle
  type: end_of_period
  count: 1
charts:
  penalty:
  - warning
  - 2
  stalling:
  - 1
  - 3
  - disqualification
rules:
  defending_ends_turn: false
  period_turns: 14
