"""What a job may be asked for. It is checked at once, and not when its turn comes."""

from typing import Any

from pydantic import Field

from matclash_app.web.layouts import layout_of
from matclash_app.web.routes import Body
from matclash_audit.balancer.keeping import read_kept
from matclash_audit.building.rules import deck_rules, require_enough_cards, usual_limits
from matclash_audit.findings import label_of
from matclash_audit.goals import goal_names, read_goals
from matclash_env.core.game import Game
from matclash_env.core.pile import MAX_DECK
from matclash_env.editing.values import card_groups
from matclash_env.render.words import titled

_SECTIONS = {"deck": "Any card's count", "cards": "Any card's numbers"}


class Audit(Body):
    goals: list[str] = []
    quick: bool = True

    def checked(self, game: Game) -> dict[str, Any]:
        goals = [str(goal) for goal in read_goals(game, self.goals)]
        return {"kind": "audit", "goals": goals, "quick": self.quick}


class Balance(Audit):
    keep: list[str] = []

    def checked(self, game: Game) -> dict[str, Any]:
        read_kept(game, self.keep)
        return super().checked(game) | {"kind": "balance", "keep": self.keep}


class Meta(Body):
    size: int | None = Field(None, ge=1, le=MAX_DECK)
    copies: int | None = Field(None, ge=1, le=MAX_DECK)
    quick: bool = True

    def checked(self, game: Game) -> dict[str, Any]:
        layout_of(game).require_own_decks()
        limits = usual_limits(game) | self.model_dump(include={"size", "copies"}, exclude_none=True)
        require_enough_cards(*deck_rules(game, **limits))
        return {"kind": "meta", **limits, "quick": self.quick}


def job_choices(game: Game) -> dict[str, Any]:
    """For the page's form."""
    sections = _SECTIONS if game.card_list else {}
    keepable = sections | {
        k: titled(k) for k, value in game.full_config().items() if value and k not in sections
    }
    labels = {name: label_of(game, name) for name in card_groups(game)}
    keepable |= {f"cards.{name}": label for name, label in labels.items()}
    return {
        "labels": labels,
        "goal_names": [{"name": name, "unit": unit} for name, unit in goal_names(game).items()],
        "keepable": [{"key": key, "label": label} for key, label in keepable.items()],
        "deck_limits": usual_limits(game) if layout_of(game).has_own_decks else None,
    }
