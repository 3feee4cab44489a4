# The closest reading of the printed rules. The cards stay ours, as the book lists none.
rules:
  damage_lasts: true     # Damage expires only when the turn's actions end.
  traps_first: true      # A defender deals with traps first.
  thief_chooses: true    # A thief claims one bounty, and the book does not say which.
