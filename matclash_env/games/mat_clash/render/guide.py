"""Mat Clash for a newcomer."""

from collections.abc import Callable
from typing import Any

from matclash_env.cards.abilities import rules_text
from matclash_env.cards.wrestling import Effect
from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.games.mat_clash.render import faces
from matclash_env.games.mat_clash.render.faces import PLACES, titles
from matclash_env.games.mat_clash.render.narration import ENDINGS
from matclash_env.games.mat_clash.render.text import place, position_in
from matclash_env.games.mat_clash.rules.card_table import CardTable, Play
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.legality import Obstacle, occasion_obstacle, position_obstacle
from matclash_env.games.mat_clash.rules.state import DUAL_BOUTS, TEAM_POINTS, Ending, Phase
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, credit, listed, sentences
from matclash_env.wrestling.marks import bonus_for, bonus_text, uses_left


class MatClashGuide(Guide):
    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._table: CardTable = game.table
        self._options = game.config.rules
        self._plays: dict[str, Play] = {play.name: play for play in self._table.plays}

    def rules(self) -> list[str]:
        options, freestyle = self._options, self.game.freestyle
        open_cards = self._in_deck(lambda card: not card.threat and card.answered_by)
        skips = self._in_deck(lambda card: card.can_follow_up and card.goes_again)
        threats = self._in_deck(lambda card: card.threat, "and")
        stops = self._in_deck(faces.is_plain_stop)
        free = self._in_deck(lambda card: not Play(card, card).can_be_forced)
        pins = self._in_deck(lambda card: card.waits and card.position == "top", "and")
        ending = "Two passes in a row, made in neutral," if freestyle else "Two passes in a row"
        tie = "the biggest single move" if freestyle else "a card drawn from the pile"
        paragraphs = [
            sentences(
                self._dual() if self.game.dual else "",
                f"Win {'a' if self.game.dual else 'the'} bout by a fall, or on points.",
                f"{ending} end it, and a tie goes to {tie}.",
                f"A lead of {self.game.tech_fall_margin} that stands ends it at once."
                if options.tech_fall_ends_bout
                else "",
            ),
            sentences(
                f"You are each dealt {counted(options.hand_size, 'card')}, and turn up one more to see",
                "who starts.",
                "You both start on your feet, in neutral; later one of you may be on top and the other on",
                "the bottom. On your turn, play one card that fits your position, or pass.",
                f"You may not pass while you hold a card that fits{free and f', other than {free}'}."
                if options.must_play
                else "",
                "A pass on top returns you both to neutral." if freestyle else "",
                "" if self._table.uses(Effect.RETURN_TO_HAND) else "Played cards do not come back.",
                f"You may draw {counted(options.draws, 'card')} in a bout, at any of your decisions and"
                " without losing the turn."
                if options.draws
                else "",
            ),
            sentences(
                f"A {open_cards} scores at once, but {f'a {stops}' if stops else 'an answer'} on the very"
                " next turn undoes it."
                if open_cards
                else "",
                self._after_a_stop(),
                f"After most cards you may add {skips} to skip your opponent's turn, so that they cannot"
                " defend."
                if skips
                else "",
            ),
            sentences(
                f"A fall is threatened by {threats}: the other player must stop it at once, or lose.",
                f"Keep a {stops} for that." if stops else "",
                "Under this config, skipping their answer wins by fall." if options.skip_threats else "",
                self._pin_wait(),
                f"{pins} can be played only on top." if options.pin_from_top_only and pins else "",
            )
            if threats
            else "",
            sentences(
                "Some cards have abilities, which come after the card's own effect. An open card scores, for",
                "its ability, once it stands. Whoever must discard chooses, unless it is at random.",
                "A cost is paid whenever it can be, and a limit counts all your copies of the card.",
            )
            if any(self._table.abilities.values())
            else "",
            credit("Mat Clash", "$Bmoney Beastin'") + " Where its rulebook is silent, the rules are ours.",
        ]
        return list(filter(None, paragraphs))

    def _in_deck(self, fits: Callable[[Card], object], last: str = "or") -> str:
        return titles((card for card in self._table.cards if card.count and fits(card)), last)

    def _after_a_stop(self) -> str:
        if not self.game.freestyle:
            thieves = self._in_deck(lambda card: card.scoring == "steal")
            fate = "loses" if self._options.clone_negates else "keeps"
            return (
                f"A {thieves} scores the points of the card that it stops, whose player {fate} them."
                if thieves
                else ""
            )
        as_typed = {card.name for card in self.game.config.cards if card.if_stopped is None}
        reversals = self._in_deck(
            lambda card: (
                card.position == "bottom" and card.answered_by and not card.threat and card.name in as_typed
            )
        )
        return (
            f"A stopped {reversals} leaves its player {PLACES[self._options.defended_reversal]}."
            if reversals
            else ""
        )

    def _pin_wait(self) -> str:
        wait, pins = self._options.pin_after, self._in_deck(lambda card: card.waits, "and")
        meaning = (
            "an exchange that ends in neutral" if self.game.freestyle else "a card and the turn after it"
        )
        if not (wait and pins):
            return ""
        return f"With {pins}, wait for {counted(wait, 'transition')}; a transition is {meaning}."

    def _dual(self) -> str:
        wins = {
            Ending.FALL: "a fall",
            Ending.TECH_FALL: f"a win by {self.game.tech_fall_margin} or more",
            Ending.MAJOR_DECISION: ""
            if self.game.freestyle
            else f"a win by {self.game.major_margin} or more",
            Ending.DECISION: "any other win",
        }
        earnings = listed([f"{TEAM_POINTS[ending]} for {win}" for ending, win in wins.items() if win])
        return (
            f"Win the dual with the higher team score after {DUAL_BOUTS} bouts, each with a fresh deal; "
            f"one more bout breaks a tie. A bout's winner earns team points: {earnings}."
        )

    def verdict(self, view: View) -> str:
        """The result, as the view's seat is told it."""
        seat, result = view["seat"], view["result"]
        if result["winner"] is None:
            return "Nobody wins: the game was cut short."
        you, how = f"You {'win' if result['winner'] == seat else 'lose'}", result["how"]
        if how == "forfeit":
            return f"{you}{' the dual' if self.game.dual else ''} by forfeit."
        score = view["team_score" if self.game.dual else "score"]
        figures = f"{score[seat]}-{score[other(seat)]}"
        if self.game.dual:
            return f"{you} the dual, {figures} in team points."
        level = " on the tiebreak" if score[0] == score[1] else ""
        return (
            f"{you} by fall."
            if how == "fall"
            else f"{you} by {ENDINGS[Ending[how.upper()]]}, {figures}{level}."
        )

    def card_label(self, card: str) -> str:
        return self._table[card].title if card in self._table.kinds else super().card_label(card)

    def card_text(self, card: str) -> str:
        return faces.card_text(self._table[card], self._table, self._options)

    def card_actions(self, card: str, view: View) -> list[str]:
        plays = [play.name for play in self._table.plays if play.spent.name == card]
        discards = [action for action, discarded in self._table.discards.items() if discarded.name == card]
        return [action for action in plays + discards if action in view["legal"]]

    def _obstacle(self, card: str, view: View) -> str:
        phase, attack, seat = Phase[view["phase"].upper()], self._attack(view), view["seat"]
        where = (
            position_in(view, seat),
            view["transitions"] < self._options.pin_after,
            view["pin_banned"][seat],
        )
        obstacles = [
            occasion_obstacle(play, phase, attack) or position_obstacle(play.card, *where)
            for play in self._table.plays
            if play.spent.name == card
        ]
        if not all(obstacles):
            return ""
        if self._table[card].is_wild and phase in (Phase.TURN, Phase.FOLLOW_UP):
            return "No card that it can stand for fits now."
        return self._reason(obstacles[0], self._table[card], view)

    def _reason(self, obstacle: Obstacle | None, card: Card, view: View) -> str:
        attack, table = self._attack(view), self._table
        match obstacle:
            case Obstacle.DISCARD_FIRST:
                return "You must discard first."
            case Obstacle.DOES_NOT_STOP if attack:
                stoppers = table.stoppers(attack)
                if stoppers and all(stopper.is_wild for stopper in stoppers):
                    return f"Only a {titles(stoppers)} stops the {attack.title}."
                return f"It does not stop their {attack.title}, which you must answer now."
            case Obstacle.NOTHING_TO_STOP:
                attacks = titles(faces.answered(card, table))
                return (
                    f"It is played straight after their {attacks}." if attacks else "It stops no card here."
                )
            case Obstacle.NOT_A_FOLLOW_UP:
                return "You have played your card, so only a follow-up fits, as one that skips their turn."
            case Obstacle.NOTHING_TO_FOLLOW if card.follows:
                return f"It is played straight after your own {titles(table[name] for name in card.follows)}."
            case Obstacle.NOTHING_TO_FOLLOW:
                return "It follows another card of yours: play that first."
            case Obstacle.TOO_EARLY:
                wait = counted(self._options.pin_after - view["transitions"], "more transition")
                return f"It is too early: {wait} must be completed first."
            case Obstacle.AFTER_A_STALL:
                return f"It cannot come straight after your {titles(c for c in table.cards if c.stalls)}."
        return f"You must be {PLACES[card.position]}, and you are {place(view, view['seat'])}."

    def _attack(self, view: View) -> Card | None:
        return None if view["attack"] is None else self._table[view["attack"]["card"]]

    def _question(self, view: View) -> str:
        attack, here = self._attack(view), place(view, view["seat"])
        if view["phase"] == "discard":
            return (
                f"An ability makes you discard: choose {counted(view['to_discard'][view['seat']], 'card')}."
            )
        if view["phase"] == "follow_up":
            return "Follow up with a card that skips their turn, or end yours."
        if attack and attack.threat:
            return f"Their {attack.title} threatens a fall: stop it now, or lose the bout."
        if attack:
            return f"Their {attack.title} stands unless you stop it now. You are {here}."
        passed = "They passed, so a pass ends the bout. " if view["passes"] else ""
        return f"{passed}You are {here}: play a card{' or pass' if 'pass' in view['legal'] else ''}."

    def action_label(self, action: str, view: View) -> str:
        if play := self._plays.get(action):
            return f"{play.spent.title} as {play.card.title}" if play.spent.is_wild else play.card.title
        if action in self._table.discards:
            return f"Discard {self._table.discards[action].title}"
        return (
            "Give up the fall" if (action, view["phase"]) == ("pass", "answer") else self.card_label(action)
        )

    def action_text(self, action: str, view: View) -> str:
        seat, attack = view["seat"], self._attack(view)
        if action in self._table.discards:
            return "Put it face up among your discards, for the rest of the bout."
        if action == "draw":
            return f"Draw a card and decide again. You have {counted(view['draws_left'][seat], 'draw')} left."
        if action == "end_turn":
            if self._skips_them(view) and not (attack and attack.threat):
                return "Their turn is skipped, so you play again."
            return f"They may answer your {attack.title}." if attack else "Their turn comes."
        if action == "pass":
            return self._passing(view)
        play = self._plays[action]
        names = [
            name for name in dict.fromkeys((play.card.name, play.spent.name)) if self._table.abilities[name]
        ]
        own = [sentences(rules_text(self._table.abilities[name]), uses_left(view, name)) for name in names]
        theirs = self._table.abilities[attack.name] if attack else ()
        bonus = bonus_for(view, play.card.has_points)
        if bonus and play.card.points:
            play = Play(play.card.model_copy(update={"points": play.card.points + bonus}), play.spent)
        playing = sentences(self._playing(play, view), bonus_text(bonus, bool(play.card.points)))
        if not (theirs or own):
            return playing
        beside = f"The {attack.title} on the mat says: {rules_text(theirs)}" if attack and theirs else ""
        return sentences(f"Before abilities: {playing}", *own, beside)

    def _playing(self, play: Play, view: View) -> str:
        card, attack, following_up = play.card, self._attack(view), view["phase"] == "follow_up"
        effect = faces.effect_text(card, self._table, self._options)
        if attack and following_up and attack.threat and card.goes_again:
            return f"Skip their answer to your {attack.title}, and win by fall."
        if (
            attack
            and not following_up
            and play.stops(attack)
            and (faces.is_plain_stop(card) or card.timing != "answer")
        ):
            return sentences(
                self._defending(card, attack, view), "" if card.timing == "answer" else f"Then {effect}"
            )
        if card.scoring == "level" and card.timing != "answer":
            mine, theirs = view["score"][view["seat"]], view["score"][other(view["seat"])]
            effect = effect.replace("score to theirs", f"score from {mine} to {theirs}")
        return faces.capital(effect)

    def _defending(self, card: Card, attack: Card, view: View) -> str:
        stopped = attack.position if attack.if_stopped == "before" else attack.if_stopped
        mine = {"neutral": "neutral", "top": "bottom", "bottom": "top"}.get(stopped or "")
        where = f"You are then {PLACES[mine]}." if mine and card.after == "same" else ""
        scored = view.get("attack_points", attack.points)
        points = counted(scored, "point") if attack.scoring == "points" else "points"
        has_points = bool(scored or attack.scoring != "points")
        if attack.threat:
            return sentences(
                f"Fight off their {attack.title}.", f"They keep its {points}." if has_points else "", where
            )
        return sentences(
            f"Undo their {attack.title}{f': they lose its {points}' if has_points else ''}.", where
        )

    def _skips_them(self, view: View) -> bool:
        return "loses_turn" in view and bool(view["loses_turn"][other(view["seat"])])

    def _passing(self, view: View) -> str:
        if view["phase"] == "answer":
            return "You lose the bout by fall."
        attack, mine, theirs = (
            self._attack(view),
            view["score"][view["seat"]],
            view["score"][other(view["seat"])],
        )
        stands = f"Their {attack.title} stands." if attack else "Play nothing."
        if attack and (abilities := self._table.abilities[attack.name]):
            return f"{stands} It says: {rules_text(abilities)}"
        routed = self._options.tech_fall_ends_bout and abs(mine - theirs) >= self.game.tech_fall_margin
        if view["passes"] or routed:
            if mine == theirs:
                return f"End the bout level at {mine}-{theirs}, and go to the tiebreak."
            return f"End the bout: you {'win' if mine > theirs else 'lose'} it, {mine}-{theirs}."
        up = "You both return to neutral." if self.game.freestyle and view["top"] == view["seat"] else ""
        if self._skips_them(view):
            return sentences(stands, up, "Their turn is skipped, so you play again.")
        counts = not self.game.freestyle or view["top"] is None
        return sentences(stands, up, "If they pass too, the bout ends." if counts else "")
