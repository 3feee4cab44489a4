# Mat Clash folkstyle with both waves of specialty cards. docs/games/mat_clash.md explains the keys.
# The rulebook gives only the total of 55, so these counts are our own house reading.
# The cards' order is that of the actions and of the observation.
cards:
  - {name: escape, count: 6, points: 1, timing: turn, position: bottom, after: neutral,
     commentary: "escapes to neutral for {points}"}
  - {name: near_fall_2, count: 3, points: 2, timing: turn, position: top,
     commentary: "turns {rival} for a {points}-point near fall"}
  - {name: near_fall_3, count: 2, points: 3, timing: turn, position: top,
     commentary: "turns {rival} for a {points}-point near fall"}
  - {name: near_fall_4, count: 2, points: 4, timing: turn, position: top,
     commentary: "turns {rival} for a {points}-point near fall"}
  - {name: comeback, count: 1, scoring: level, timing: turn, after: top, rank: 100,
     commentary: "stages a comeback, levelling the score and taking top"}
  - {name: cut_em, count: 2, gives: 1, timing: follow_up, follows: [takedown], after: neutral, turn: skip,
     rank: 100, label: "Cut 'Em", commentary: "cuts {rival} loose, back to neutral"}
  - {name: scramble, count: 1, points: 5, timing: answer, after: top, rank: 100,
     commentary: "wins the scramble, undoing the move, and comes out on top for {points}"}
  - {name: clone, count: 1, scoring: steal, timing: answer, after: top, rank: 100,
     commentary: "clones the move, {taking} its {points} points, and takes top"}
  - {name: takedown, count: 10, points: 3, timing: turn, position: neutral, after: top,
     answered_by: [scramble, clone, defense],
     commentary: "shoots and takes {rival} down for {points}", stop_commentary: sprawls and stops the takedown}
  - {name: reversal, count: 5, points: 2, timing: turn, position: bottom, after: top, answered_by: [defense],
     commentary: "reverses for {points} and comes out on top", stop_commentary: shuts down the reversal}
  - {name: defense, count: 9, timing: answer, commentary: "{stop}"}
  - {name: momentum, count: 4, timing: follow_up, turn: skip, commentary: keeps the momentum}
  - {name: stalling, count: 2, gives: 1, draws: 1, timing: turn_or_follow_up, turn: skip, stalls: true,
     commentary: stalls}
  - {name: wild, count: 2, rank: 3, plays_as: [takedown, escape, reversal, defense, momentum, stalling]}
  - {name: pin, count: 1, timing: turn, threat: true, waits: true, answered_by: [defense], rank: 101,
     commentary: goes for the pin, stop_commentary: bridges out of the pin}
  - {name: mat_beast, count: 1, timing: turn, threat: true, waits: true, answered_by: [wild], rank: 102,
     commentary: unleashes the Mat Beast, stop_commentary: fights off the Mat Beast}
  - {name: feet_to_back, count: 3, points: 7, timing: turn, position: neutral, after: top, threat: true,
     answered_by: [clone, defense], rank: 100, label: Feet to Back,
     commentary: "takes {rival} from feet to back for {points} and threatens the fall"}
deck: {}
rules:
  hand_size: 9
  draws: 2
  pin_after: 1
  must_play: false
  skip_threats: false
  pin_from_top_only: false
  tech_fall_ends_bout: false
  clone_negates: true
