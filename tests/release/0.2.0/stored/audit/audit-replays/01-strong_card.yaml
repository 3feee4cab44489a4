format: 1
game: folkstyle-v0
config:
  cards:
  - {name: escape, points: 1, timing: turn, position: bottom, after: neutral, commentary: 'escapes to
      neutral for {points}'}
  - {name: near_fall_2, points: 2, timing: turn, position: top, commentary: 'turns {rival} for a {points}-point
      near fall'}
  - {name: near_fall_3, points: 3, timing: turn, position: top, commentary: 'turns {rival} for a {points}-point
      near fall'}
  - {name: near_fall_4, points: 4, timing: turn, position: top, commentary: 'turns {rival} for a {points}-point
      near fall'}
  - {name: comeback, timing: turn, after: top, scoring: level, rank: 100, commentary: 'stages a comeback,
      levelling the score and taking top'}
  - name: cut_em
    timing: follow_up
    after: neutral
    turn: skip
    follows: [takedown, ankle_pick, blast_double, setup_shot]
    gives: 1
    rank: 100
    label: Cut 'Em
    commentary: cuts {rival} loose, back to neutral
  - {name: scramble, points: 5, timing: answer, after: top, rank: 100, commentary: 'wins the scramble,
      undoing the move, and comes out on top for {points}'}
  - {name: clone, timing: answer, after: top, scoring: steal, rank: 100, commentary: 'clones the move,
      {taking} its {points} points, and takes top'}
  - name: takedown
    points: 3
    timing: turn
    position: neutral
    after: top
    answered_by: [scramble, clone, defense, whizzer]
    commentary: shoots and takes {rival} down for {points}
    stop_commentary: sprawls and stops the takedown
  - name: reversal
    points: 2
    timing: turn
    position: bottom
    after: top
    answered_by: [defense, whizzer]
    commentary: reverses for {points} and comes out on top
    stop_commentary: shuts down the reversal
  - {name: defense, timing: answer, commentary: '{stop}'}
  - {name: momentum, timing: follow_up, turn: skip, commentary: keeps the momentum}
  - {name: stalling, timing: turn_or_follow_up, turn: skip, stalls: true, gives: 1, draws: 1, commentary: stalls}
  - name: wild
    timing: turn
    plays_as: [takedown, escape, reversal, defense, momentum, stalling]
    rank: 3
  - name: pin
    timing: turn
    threat: true
    answered_by: [defense, whizzer]
    waits: true
    rank: 101
    commentary: goes for the pin
    stop_commentary: bridges out of the pin
  - name: mat_beast
    timing: turn
    threat: true
    answered_by: [wild]
    waits: true
    rank: 102
    commentary: unleashes the Mat Beast
    stop_commentary: fights off the Mat Beast
  - name: feet_to_back
    points: 7
    timing: turn
    position: neutral
    after: top
    threat: true
    answered_by: [clone, defense, whizzer]
    rank: 100
    label: Feet to Back
    commentary: takes {rival} from feet to back for {points} and threatens the fall
  - name: ankle_pick
    points: 2
    ability: 'on scoring: opponent discards 1'
    timing: turn
    position: neutral
    after: top
    answered_by: [scramble, clone, defense, whizzer]
  - name: blast_double
    points: 4
    ability: 'on being stopped: go to bottom'
    timing: turn
    position: neutral
    after: top
    answered_by: [scramble, clone, defense, whizzer]
  - name: setup_shot
    points: 2
    ability: 'on being stopped: draw 1, opponent shows 2'
    timing: turn
    position: neutral
    after: top
    answered_by: [scramble, clone, defense, whizzer]
  - {name: second_wind, points: 1, ability: 'on play, if holding at most 6 cards: draw 2', timing: turn,
    position: bottom, after: neutral}
  - {name: last_gasp, points: 1, ability: 'on play, if behind: score 2, discard 1', timing: turn, position: bottom,
    after: neutral}
  - name: granby_roll
    points: 2
    ability: 'on scoring, if behind: play again'
    timing: turn
    position: bottom
    after: top
    answered_by: [defense, whizzer]
  - {name: leg_ride, points: 2, ability: 'on play, if ahead: skip opponent''s turn', timing: turn, position: top}
  - {name: whizzer, ability: 'on play, if on bottom: opponent shows 1', timing: answer}
  - {name: hand_fight, ability: 'on play: opponent shows 2', timing: turn, position: neutral, turn: keep}
  - {name: coachs_challenge, ability: 'on play, if behind: opponent loses 3; on play, if ahead: lose 1,
      draw 2', timing: turn, rank: 100, label: Coach's Challenge}
  - {name: chain_wrestling, ability: 'on play, if in neutral: draw 1', timing: follow_up, turn: skip}
  deck: {escape: 3, near_fall_2: 2, near_fall_3: 2, near_fall_4: 2, comeback: 1, cut_em: 2, scramble: 1,
    clone: 1, takedown: 6, reversal: 4, defense: 7, momentum: 3, stalling: 2, wild: 2, pin: 1, mat_beast: 1,
    feet_to_back: 3, ankle_pick: 2, blast_double: 2, setup_shot: 1, second_wind: 2, last_gasp: 1, granby_roll: 1,
    leg_ride: 2, whizzer: 2, hand_fight: 2, coachs_challenge: 1, chain_wrestling: 1}
  rules: {hand_size: 9, draws: 2, pin_after: 1, must_play: false, skip_threats: false, pin_from_top_only: false,
    tech_fall_ends_bout: false, clone_negates: true}
seed: 9129703806584475125
moves: [setup_shot, momentum, mat_beast, draw, draw, pass]
moment: 3
expect:
  result: {winner: 1, how: fall}
