"""Why a puzzle's answer is right, in the game's own words."""

from dataclasses import dataclass

from matclash_app.puzzles.puzzle import Puzzle
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.errors import IllegalAction, quoted
from matclash_env.render.words import sentences


@dataclass(frozen=True)
class Line:
    title: str
    commentary: list[str]


@dataclass(frozen=True)
class Explanation:
    solved: bool
    verdict: str
    reasons: list[str]
    lines: list[Line]
    """How play goes on after the best move and after the tempting one, on one guess at the hidden cards."""


def explain(puzzle: Puzzle, move: str) -> Explanation:
    """For somebody who has answered with `move`."""
    if move not in puzzle.chances:
        raise IllegalAction(f"{quoted(move)} is not legal in this puzzle; legal: {', '.join(puzzle.chances)}")
    session, solution, best = puzzle.session(), puzzle.solution, puzzle.answers[0]
    guide, view = session.game.guide, session.view(puzzle.seat)
    labels = {each: guide.action_label(each, view) for each in puzzle.chances}
    solved = move in puzzle.answers

    def reason(each: str, role: str) -> str:
        wins = f"It wins {100 * puzzle.chances[each]:.0f} games in 100."
        return sentences(f"{labels[each]} is {role}.", guide.action_text(each, view), wins)

    roles = {best: "best"}
    if move not in (best, puzzle.tempting):
        roles[move] = "as good" if solved else "weaker"
    roles.setdefault(puzzle.tempting, "tempting")
    reasons = [reason(each, role) for each, role in roles.items()]
    if risk := solution.risk:
        reasons.append(
            f"After {labels[puzzle.tempting]} you lose {100 * risk.tempting:.0f} games in 100 by "
            f"{risk.ending.replace('_', ' ')}, and {100 * risk.best:.0f} in 100 after {labels[best]}."
        )
    redealt, example = session.env_at().redeal(AGENTS[puzzle.seat], solution.example.seed), solution.example
    lines = [
        Line(
            f"How {labels[puzzle.tempting]} can go wrong",
            _commentary(redealt, example.tempting, example.points[1]),
        ),
        Line(f"{labels[best]}, on the same deal", _commentary(redealt, example.best, example.points[0])),
    ]
    verdict = f"Right: {labels[move]}." if solved else f"Not quite: the answer is {labels[best]}."
    return Explanation(solved, verdict, reasons, lines)


def _commentary(start: GameEnv, moves: tuple[str, ...], points: float) -> list[str]:
    """As the seat to move at the start hears it."""
    game, env, agent, told = start.game, GameEnv(start.game), start.agent_selection, []
    env.set_state(start.get_state())
    for move in moves:
        before = env.get_state().record(0)
        env.step(game.action_names.index(move))
        after = env.get_state().record(0)
        told += game.narrate(before, game.slots[move], after, (AGENTS.index(agent),)).splitlines()
    if env.view(agent)["result"] is None:
        outlook = f"Later, your chance is about {100 * points:.0f} in 100."
        told.append({0.0: "In the end, you lose.", 1.0: "In the end, you win."}.get(points, outlook))
    return told
