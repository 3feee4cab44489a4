# SCUFFLE! with a house deck and house charts: the rulebook lists neither.
# Points are the US high-school values of 2023. Scoring cards that share a name are called
# NAME_ATTACK_DEFEND in play, such as takedown_blue_yellow.
cards:
  - {name: blue, type: action, count: 14, colour: blue}
  - {name: yellow, type: action, count: 14, colour: yellow}
  - {name: green, type: action, count: 14, colour: green}

  - {name: takedown, type: scoring, count: 2, position: neutral, attack: blue, defend: yellow, points: 2, after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: yellow, defend: green, points: 2, after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: green, defend: blue, points: 2, after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: blue, defend: green, points: 2, after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: yellow, defend: blue, points: 2, after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: green, defend: yellow, points: 2, after: top}

  - {name: escape, type: scoring, count: 1, position: bottom, attack: blue, defend: yellow, points: 1, after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: yellow, defend: green, points: 1, after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: green, defend: blue, points: 1, after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: blue, defend: green, points: 1, after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: yellow, defend: blue, points: 1, after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: green, defend: yellow, points: 1, after: neutral}

  - {name: reversal, type: scoring, count: 1, position: bottom, attack: blue, defend: yellow, points: 2, after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: yellow, defend: green, points: 2, after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: green, defend: blue, points: 2, after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: blue, defend: green, points: 2, after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: yellow, defend: blue, points: 2, after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: green, defend: yellow, points: 2, after: top}

  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: blue, defend: yellow, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: yellow, defend: green, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: green, defend: blue, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: blue, defend: green, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: yellow, defend: blue, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: green, defend: yellow, points: 2}

  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: blue, defend: yellow, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: yellow, defend: green, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: green, defend: blue, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: blue, defend: green, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: yellow, defend: blue, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: green, defend: yellow, points: 3}

  - {name: fall, type: scoring, count: 1, position: top, attack: blue, defend: green, points: fall}

  - {name: penalty, type: infraction, count: 4, chart: penalty}
  - {name: stalling, type: infraction, count: 5, chart: stalling}
  - {name: conduct, type: conduct, count: 4}
  - {name: end_of_period, type: end_of_period, count: 3}
charts:
  penalty: [1, 1, 2, disqualification]
  stalling: [warning, 1, 1, 2, disqualification]
rules:
  hand_size: 7
  defending_ends_turn: true
  period_turns: 150
