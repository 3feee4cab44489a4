# Mat Clash freestyle, with the printed counts. docs/games/mat_clash.md explains the keys.
# The cards' order is that of the actions and of the observation.
cards:
  - {name: takedown, count: 9, points: 2, timing: turn, position: neutral, after: top, answered_by: [defense],
     commentary: "shoots and takes {rival} down for {points}", stop_commentary: sprawls and stops the takedown}
  - {name: reversal, count: 9, points: 2, timing: turn, position: bottom, after: top, answered_by: [defense],
     commentary: "reverses for {points} and comes out on top", stop_commentary: shuts down the reversal}
  - {name: defense, count: 9, timing: answer, commentary: "{stop}"}
  - {name: momentum, count: 4, timing: follow_up, turn: skip, commentary: keeps the momentum}
  - {name: passivity, count: 2, gives: 1, draws: 1, timing: turn_or_follow_up, turn: skip, stalls: true,
     commentary: goes passive}
  - {name: wild, count: 2, rank: 3,
     plays_as: [takedown, reversal, defense, momentum, passivity, leg_lace, gut_wrench]}
  - {name: pin, count: 1, timing: turn, threat: true, waits: true, answered_by: [defense], rank: 101,
     commentary: goes for the pin, stop_commentary: bridges out of the pin}
  - {name: mat_beast, count: 1, timing: turn, threat: true, waits: true, answered_by: [wild],
     if_stopped: neutral, rank: 102,
     commentary: unleashes the Mat Beast, stop_commentary: fights off the Mat Beast}
  - {name: feet_to_back, count: 4, points: 4, timing: turn, position: neutral, after: top, threat: true,
     answered_by: [defense], label: Feet to Back,
     commentary: "takes {rival} from feet to back for {points} and threatens the fall"}
  - {name: chest_wrap, count: 2, points: 4, timing: turn, position: neutral, threat: true,
     answered_by: [defense], if_stopped: neutral,
     commentary: "hits a chest wrap for {points} and threatens the fall"}
  - {name: throw, count: 2, points: 5, timing: turn, position: neutral, threat: true,
     answered_by: [defense], if_stopped: neutral,
     commentary: "throws {rival} for {points} and threatens the fall"}
  - {name: leg_lace, count: 4, points: 2, timing: turn, position: top, after: neutral,
     commentary: "rolls a leg lace for {points}, and both return to their feet"}
  - {name: gut_wrench, count: 4, points: 2, timing: turn, position: top, after: neutral,
     commentary: "rolls a gut wrench for {points}, and both return to their feet"}
  - {name: push_out, count: 2, points: 1, timing: turn, position: neutral, after: neutral,
     commentary: "drives {rival} off the mat for {points}"}
deck: {}
rules:
  hand_size: 9
  draws: 2
  pin_after: 1
  must_play: false
  skip_threats: false
  pin_from_top_only: false
  tech_fall_ends_bout: false
  defended_reversal: neutral
