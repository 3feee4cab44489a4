rules:
  hand_size: 3
