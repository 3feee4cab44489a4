"""From a card's text to its abilities. A text that could mean two things is refused."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from matclash_env.cards.abilities import (
    MAX_ABILITIES,
    MAX_BRANCHES,
    MAX_CONDITIONS,
    MAX_COSTS,
    MAX_EFFECTS,
    Abilities,
    Ability,
    Clause,
)
from matclash_env.cards.grammar import Phrase, Sentence, past_stops
from matclash_env.cards.misreadings import explain
from matclash_env.cards.slots import NameLists
from matclash_env.cards.wording import Text
from matclash_env.cards.words import Words
from matclash_env.errors import InputError, quoted

if TYPE_CHECKING:
    from matclash_env.cards.vocabulary import Vocabulary


class Reader:
    """For one card, which may have these triggers and name these names."""

    def __init__(self, vocabulary: "Vocabulary", triggers: Collection[int] | None, names: NameLists) -> None:
        self._vocabulary, self._names = vocabulary, names
        self._triggers = [each for each in vocabulary.triggers if triggers is None or each in triggers]

    def read(self, typed: str) -> Abilities:
        text, at = Text(typed, self._names), 0
        abilities: list[Ability] = []
        while at < len(text.pieces):
            end, readings = self._vocabulary.grammar.read(text, at)
            if not readings:
                raise InputError(explain(self._vocabulary, text, at, self._triggers))
            abilities.append(self._only_meaning(readings, text.between(at, end)))
            at = past_stops(text, end)
        _check_count("abilities on a card", abilities, MAX_ABILITIES)
        return tuple(abilities)

    def _only_meaning(self, readings: list[Sentence], typed: str) -> Ability:
        meanings: dict[int, list[Ability]] = {}
        refusals = []
        for sentence in readings:
            try:
                ability = self._ability(sentence)
            except InputError as error:
                refusals.append((self._strain(sentence), str(error)))
                continue
            if ability not in meanings.setdefault(self._strain(sentence), []):
                meanings[self._strain(sentence)].append(ability)
        if not meanings:
            raise InputError(min(refusals)[1])
        likeliest = meanings[min(meanings)]
        if len(likeliest) > 1:
            one, other = sorted(ability.text for ability in likeliest)[:2]
            raise InputError(f"{quoted(typed)} could mean '{one}' or '{other}'; write one of those")
        return likeliest[0]

    def _strain(self, sentence: Sentence) -> int:
        """A word of the game is taken for that word before it is taken for a card or a tag of that name."""
        names = sum(field in self._names for phrase in sentence.all_phrases() for field, _ in phrase.values)
        words = (self._vocabulary.word(phrase.kind, phrase.label) for phrase in sentence.all_phrases())
        return names + (not sentence.phrases["when"]) - sum(member.word.preferred for member in words)

    def _ability(self, sentence: Sentence) -> Ability:
        whens = sentence.phrases["when"]
        _check_count("triggers in an ability", whens, 1)
        if whens:
            word = self._vocabulary.word("when", whens[0].label)
            when = self._vocabulary.clause(word, dict(whens[0].values), self._names)
            if word not in self._triggers:
                raise InputError(self._misfit(when, "on this type of card", self._trigger_patterns()))
            return self._after(when, sentence)
        refusals = []
        for trigger in self._vocabulary.implied:
            if trigger in self._triggers:
                try:
                    return self._after(self._vocabulary.clause(trigger, {}, self._names), sentence)
                except InputError as error:
                    refusals.append(error)
        raise InputError(f"the text does not say when; start it with {', '.join(self._trigger_patterns())}")

    def _trigger_patterns(self) -> list[str]:
        return [pattern for each in self._triggers for pattern in self._vocabulary.patterns_of(each)]

    def _after(self, when: Clause, sentence: Sentence) -> Ability:
        def clauses(things: str, branches: Sequence[Sequence[Phrase]], most: int) -> tuple[Clause, ...]:
            phrases = [(phrase, number) for number, branch in enumerate(branches) for phrase in branch]
            _check_count(f"{things} in an ability", phrases, most)
            return tuple(self._clause(phrase, when, number) for phrase, number in phrases)

        limits = clauses("limits", [sentence.phrases["limit"]], 1)
        places = clauses("places", [sentence.phrases["place"]], 1)
        ability = Ability(
            when,
            clauses("conditions", sentence.conditions, MAX_CONDITIONS),
            clauses("effects", sentence.effects, MAX_EFFECTS),
            limits[0] if limits else None,
            clauses("costs", [sentence.phrases["cost"]], MAX_COSTS),
            "may" in sentence.marks,
            places[0] if places else None,
        )
        _check_choices(ability, sentence.marks)
        return ability

    def _clause(self, phrase: Phrase, when: Clause, branch: int) -> Clause:
        word: Words = self._vocabulary.word(phrase.kind, phrase.label)
        clause = self._vocabulary.clause(
            word, dict(phrase.values), self._names, when.code, phrase.negated, branch
        )
        for refused, reason in self._vocabulary.refused:
            if word is refused:
                raise InputError(f"'{clause.text}' does not fit this game: {reason}")
        if phrase.form not in word.word.forms_after(when.code):
            fitting = self._vocabulary.patterns(phrase.kind, when.code)
            raise InputError(self._misfit(clause, f"after '{when.text}'", fitting))
        return clause

    @staticmethod
    def _misfit(clause: Clause, place: str, fitting: list[str]) -> str:
        others = f"these fit there: {', '.join(fitting)}" if fitting else "nothing fits there"
        return f"'{clause.text}' does not fit {place}; {others}"


def _check_choices(ability: Ability, marks: Collection[str]) -> None:
    when, branches = ability.when, ability.branches
    if ability.optional and not when.code.word.may:
        raise InputError(f"'may' does not fit after '{when.text}'")
    if len(branches) == 1:
        if "either" in marks:
            raise InputError("'either' needs an 'or'")
        return
    if not when.code.word.either:
        raise InputError(f"a choice with 'or' does not fit after '{when.text}'")
    _check_count("choices in an ability", branches, MAX_BRANCHES)
    is_clear = "comma" not in marks and ("either" in marks or "either_or" in marks)
    if len(ability.effects) > len(branches) and not is_clear:
        raise InputError(f"it is unclear what the choice is between; to mean '{ability.text}', write that")


def _check_count(things: str, found: Sequence[object], limit: int) -> None:
    if len(found) > limit:
        raise InputError(f"{len(found)} {things} are more than the limit of {limit}")
