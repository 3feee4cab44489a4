"""The duel for a newcomer."""

from typing import Any

from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.games.grapple.render.how_to_play import how_to_play
from matclash_env.games.grapple.render.words import POSTURE_WORDS, item_words, losses_in_words, stage_name
from matclash_env.games.grapple.rules.actions import ACT_OF, ACTIONS, DETAIL_OF, EAST, NORTH, Act
from matclash_env.games.grapple.rules.cards import RANK_LETTERS, RANK_WORDS, SUIT_LETTERS
from matclash_env.games.grapple.rules.fighters import after_move, at_rate, for_seat
from matclash_env.games.grapple.rules.grid import coordinates, square_name
from matclash_env.games.grapple.rules.state import RATE_UNIT, Posture, Tier
from matclash_env.games.grapple.rules.wrestling import shifted
from matclash_env.render.guide import Guide
from matclash_env.render.words import sentences, titled

SUIT_WORDS = dict(zip(SUIT_LETTERS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_LABELS = {
    Act.VERSUS: "Start a Versus",
    Act.SWAP: "Swap items",
    Act.STEP: "Step to {square}",
    Act.THROW_TO: "Throw to {square}",
    Act.WITHDRAW: "Withdraw to {square}",
    Act.MOVE: "Move to {square}",
    Act.THROW: "Set up a throw",
}


def _decode(action: str) -> tuple[Act, int]:
    return Act(ACT_OF[ACTIONS[action]]), int(DETAIL_OF[ACTIONS[action]])


def _square_toward(offset: int, view: View, seat: int) -> str:
    column, row = coordinates(view["squares"][seat])
    return square_name(column + EAST[offset], row + NORTH[offset])


class GrappleGuide(Guide):
    def rules(self) -> list[str]:
        return how_to_play(self.game.config, self.game.rules)

    def card_label(self, card: str) -> str:
        return f"{RANK_WORDS[RANK_LETTERS.index(card[0])].title()} of {SUIT_WORDS[card[1]]}"

    def card_text(self, card: str) -> str:
        return "With the board, it makes your poker hand."

    def _obstacle(self, card: str, view: View) -> str:
        if view["phase"] == "round":
            return "It is left from the last Versus. The next one is dealt afresh."
        return f"Cards are bet on, not played. You have {view['best_hand']}."

    def _question(self, view: View) -> str:
        versus, leave = view["versus"], any(_decode(action)[0] == Act.WITHDRAW for action in view["legal"])
        if view["phase"] == "round":
            if any(_decode(action)[0] == Act.THROW_TO for action in view["legal"]):
                return "Your round: take your throw now, or lose it."
            if "versus" in view["legal"]:
                return "Your round: they are within reach, so you may start a Versus."
            return "Your round: they are out of reach, so close in or get ready."
        if view["phase"] == "result":
            return f"You win the Versus with {view['best_hand']}. Choose your {versus['tier']} result."
        if view["phase"] == "wager":
            ask = "Open with a wager of Sweat"
        elif view["phase"] == "answer":
            ask = f"They {'raise by' if versus['wager'] else 'wager'} {versus['to_match']}: match it"
        else:
            ask = f"The wager is {versus['wager']}: hold{' or raise' * ('raise_1' in view['legal'])}"
        return f"You have {view['best_hand']}. {ask}{', or withdraw' * leave}."

    def action_label(self, action: str, view: View) -> str:
        act, detail = _decode(action)
        if act not in _LABELS:
            return titled(action)
        return _LABELS[act].format(square=_square_toward(detail, view, view["seat"]))

    def action_text(self, action: str, view: View) -> str:
        act, detail = _decode(action)
        if view["phase"] == "round":
            return self._spending_the_round(act, detail, view)
        if view["phase"] != "result":
            return self._betting(act, detail, view)
        text = self._result(act, detail, view)
        if self.game.config.rules.hit_moves_progression:
            return text
        return sentences(text, "The advantage stays where it is." if act == Act.HIT else self._earned(view))

    def _tier(self, tier: str) -> Any:
        return getattr(self.game.config.tiers, tier)

    def _skill(self, view: View, seat: int) -> Any:
        return self.game.config.skills[view["skill"][seat]]

    def _hit(self, tier: str) -> str:
        return losses_in_words(dict(self._tier(tier).hit))

    def _damage(self, losses: dict[str, int], view: View) -> str:
        out = any(loss >= view[pool][other(view["seat"])] for pool, loss in losses.items())
        return f"they lose {losses_in_words(losses)}{', and pass out' * out}"

    def _hitting(self, tier: str, view: View) -> str:
        return self._damage(dict(self._tier(tier).hit), view)

    def _throw_tier(self, view: View) -> str:
        options = self.game.config.rules
        return str(options.assisted_throw_hit if view["ally"][view["seat"]] else options.throw_hit)

    def _spending_the_round(self, act: Act, detail: int, view: View) -> str:
        seat = view["seat"]
        if act == Act.VERSUS:
            buy_in = min(self._skill(view, seat).buy_in, view["sweat"][seat] - 1)
            return f"Deal a hand of poker. Your buy-in is {buy_in} Sweat."
        if act == Act.RISE:
            return f"Get up: you will be {_posture_after(view, seat, -1)}."
        if act == Act.SWAP:
            return f"Hold {item_words(view, 'kept', seat)} in place of {item_words(view, 'in_hand', seat)}."
        if act == Act.STEP:
            column, row = coordinates(_square_toward(detail, view, seat))
            their_column, their_row = coordinates(view["squares"][other(seat)])
            gap = max(abs(column - their_column), abs(row - their_row))
            return f"You will be {'within reach of each other' if gap == 1 else f'{gap} squares apart'}."
        if act == Act.THROW_TO:
            damage = self._hitting(self._throw_tier(view), view)
            return f"They land on the ground and the wrestling ends; {damage}."
        if act == Act.LET_GO:
            return "End the wrestling, and give up your advantage."
        return "Do nothing this round."

    def _betting(self, act: Act, detail: int, view: View) -> str:
        versus = view["versus"]
        if act == Act.WITHDRAW:
            if versus["wager"] >= view["sweat"][view["seat"]]:
                return "Give up this Versus. It costs your last Sweat, and you pass out."
            bets = f"{versus['wager']} Sweat and " if versus["wager"] else ""
            return f"Give up this Versus. It costs {bets}your next round."
        wager = versus["wager"] + versus["to_match"] + detail
        tier = Tier(self.game.rules.tier_of_wager[wager]).label
        return f"{'Stay' if act == Act.HOLD else 'Play'} for {wager} Sweat. The winner's result is {tier}."

    def _earned(self, view: View) -> str:
        tier = Tier[view["versus"]["tier"].upper()]
        stage = after_move(self.game.rules, for_seat(view["progression"], view["seat"]), tier)
        side = "" if stage == 0 else " for you" if stage > 0 else " for them"
        return f"The advantage becomes {stage_name(stage)}{side}."

    def _result(self, act: Act, detail: int, view: View) -> str:
        seat, rival = view["seat"], other(view["seat"])
        if act == Act.HIT:
            tier, weapon = view["versus"]["tier"], self.game.config.weapons.get(view["weapon_in_hand"][seat])
            hit = (weapon and getattr(weapon, tier)) or self._tier(tier).hit
            return f"Strike: {self._damage(dict(hit), view)}."
        if act in (Act.PAIN_SUBMISSION, Act.SLEEPER_HOLD):
            skill = self._skill(view, seat)
            pool, rate = (
                ("tears", skill.pain_rate) if act == Act.PAIN_SUBMISSION else ("sweat", skill.sleeper_rate)
            )
            damage = self._damage({pool: at_rate(detail, round(rate * RATE_UNIT))}, view)
            return f"Spend {detail} Sweat: {damage}."
        if act in (Act.POSITION_UP, Act.POSITION_DOWN):
            downward = 1 if act == Act.POSITION_DOWN else -1
            mine, theirs = (_posture_after(view, fighter, downward) for fighter in (seat, rival))
            return f"You will {f'both be {mine}' if mine == theirs else f'be {mine}, and they {theirs}'}."
        if act == Act.UNHAND:
            return f"They lose {item_words(view, 'in_hand', rival)} from their hand."
        if act == Act.TAKEAWAY:
            return f"They lose {item_words(view, 'kept', rival)} that they keep in reserve."
        if act == Act.MOVE:
            return f"Drag them along, to {_square_toward(detail, view, rival)}."
        if act == Act.RESTRAIN:
            if view["versus"]["held_pinned"] == seat:
                return "Your ally ties them up, and you win."
            return f"Your ally strikes: {self._hitting(Tier.ENHANCED.label, view)}."
        if act == Act.THROW:
            cost = self._hit(self._throw_tier(view))
            return f"On your next round you may throw them, which costs them {cost} and ends the wrestling."
        return "Work for position."


def _posture_after(view: View, seat: int, downward: int) -> str:
    return POSTURE_WORDS[Posture(shifted(Posture[view["posture"][seat].upper()], downward)).label]
