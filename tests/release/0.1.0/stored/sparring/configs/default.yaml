deck:
  jab: 6
  hook: 5
  haymaker: 4
rules:
  hand_size: 5
