"""From a card's text to its abilities. A text that could mean two things is refused."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NoReturn

from matclash_env.cards.abilities import (
    MAX_ABILITIES,
    MAX_BRANCHES,
    MAX_CONDITIONS,
    MAX_COSTS,
    MAX_EFFECTS,
    Abilities,
    Ability,
    Clause,
    rules_text,
)
from matclash_env.cards.grammar import Phrase, Sentence, past_stops
from matclash_env.cards.misreadings import SEE_THE_MANUAL, explain, listed
from matclash_env.cards.slots import NameLists
from matclash_env.cards.wording import Text
from matclash_env.cards.words import Words
from matclash_env.errors import InputError, quoted

if TYPE_CHECKING:
    from matclash_env.cards.vocabulary import Vocabulary


class Reader:
    """For one card, which may have these triggers and name these names."""

    def __init__(
        self,
        vocabulary: "Vocabulary",
        triggers: Collection[int] | None,
        names: NameLists,
        card: object = None,
    ) -> None:
        self._vocabulary, self._names, self._card = vocabulary, names, card
        self._triggers = [each for each in vocabulary.triggers if triggers is None or each in triggers]

    def read(self, typed: str) -> Abilities:
        text, at = Text(typed, self._names), 0
        abilities: Abilities = ()
        has_someone = False
        while at < len(text.pieces):
            end, readings = self._vocabulary.grammar.read(text, at, has_someone)
            is_after_a_full_stop = at > 0 and text.spelled[at - 1] != ";"
            found = self._only_meaning(abilities, readings, is_after_a_full_stop, text.between(at, end))
            if found is None:
                raise InputError(explain(self._vocabulary, text, at, self._triggers))
            abilities = found
            _check_count("abilities on a card", abilities, MAX_ABILITIES)
            at, has_someone = past_stops(text, end), any("someone" in each.marks for each in readings)
        return abilities

    def _only_meaning(
        self, earlier: Abilities, readings: list[Sentence], is_after_a_full_stop: bool, typed: str
    ) -> Abilities | None:
        """The card's abilities with this sentence's, or None if it has no reading."""
        meanings: dict[int, list[Abilities]] = {}
        refusals = []
        for sentence in readings:
            strain = self._strain(sentence)
            try:
                if sentence.phrases["when"]:
                    found = [(0, (*earlier, *self._triggered(sentence)))]
                else:
                    found = self._untriggered(earlier, sentence, is_after_a_full_stop)
            except InputError as error:
                refusals.append((strain, str(error)))
                continue
            for more_strain, abilities in found:
                if abilities not in meanings.setdefault(strain + more_strain, []):
                    meanings[strain + more_strain].append(abilities)
        if not meanings:
            if refusals:
                raise InputError(min(refusals)[1])
            return None
        likeliest = meanings[min(meanings)]
        if len(likeliest) > 1:
            settled = sum(all(each[row] == old for each in likeliest) for row, old in enumerate(earlier))
            one, other = sorted(rules_text(each[settled:]) for each in likeliest)[:2]
            raise InputError(f"{quoted(typed)} is unclear; write '{one}' or '{other}'")
        return likeliest[0]

    def _strain(self, sentence: Sentence) -> int:
        """Lowest for the likeliest reading.

        A word of the game is that word before it is a card or a tag of that name. And what follows a phrase
        belongs to it if it can: in `for each friend on own gate`, it is the friends who stand there.
        """
        names = sentence.marks.count("name")
        words = (self._vocabulary.word(phrase.kind, phrase.label) for phrase in sentence.all_phrases())
        loose_ends = sum(mark in ("closing", "bare", "effect") for mark in sentence.marks)
        names += 4 * sentence.marks.count("title")
        return (
            8 * names
            + 4 * loose_ends
            + (not sentence.phrases["when"])
            - sum(each.word.preferred for each in words)
        )

    def _triggered(self, sentence: Sentence) -> Iterator[Ability]:
        """`when A or B` makes an ability for each."""
        whens = sentence.phrases["when"]
        if len(whens) > 1 and ("also_when" not in sentence.marks or sentence.phrases["limit"]):
            _check_count("triggers in an ability", whens, 1)
        for phrase in whens:
            word = self._vocabulary.word("when", phrase.label)
            when = self._vocabulary.clause(word, dict(phrase.values), self._names)
            if word not in self._triggers:
                raise InputError(self._misfit(when, "on this type of card", self._trigger_patterns()))
            yield self._after(when, sentence)

    def _untriggered(
        self, earlier: Abilities, sentence: Sentence, is_after_a_full_stop: bool
    ) -> list[tuple[int, Abilities]]:
        """It goes on from the sentence before, or has the trigger that such cards usually have.

        Each meaning comes after the strain that it adds.
        """
        is_paid_for = bool(sentence.phrases["limit"] or sentence.phrases["cost"])
        implied = [
            each for each in self._vocabulary.implied(self._card, is_paid_for) if each in self._triggers
        ]
        following = next(self._fits([ability.when for ability in earlier[-1:]], sentence), None)
        alone = next(self._fits(self._plain(implied), sentence), None)
        if "says_when" in sentence.marks:
            if following is None:
                return []
            alone = None
        if "title" in sentence.marks:
            # Before an effect that happens once, an unknown word is likelier a trigger than a name.
            is_whole = alone is not None and (
                alone.when.code.word.lasting or is_paid_for or bool(alone.conditions)
            )
            return [(0, (*earlier, alone))] if alone and is_whole else []
        if following is None:
            return [(0, (*earlier, alone))] if alone else [(3, (*earlier, self._only_fit(sentence)))]
        # A sentence about `it` goes on from the last. One that can stand as a lasting ability does so.
        is_tied = following.when.code.word.lasting or not {"it", "that"}.isdisjoint(sentence.marks)
        meanings = [(int(not is_tied), each) for each in _going_on(earlier, following)]
        if alone is None or alone.when == following.when:
            return meanings or _refuse_to_go_on(following)
        if following.when.code.word.lasting:
            return meanings
        if alone.when.code.word.lasting:
            return [*meanings, (0, (*earlier, alone))]
        return [*meanings, (2 if is_after_a_full_stop else int(not is_tied), (*earlier, alone))]

    def _plain(self, triggers: Iterable[Words]) -> Iterator[Clause]:
        """Each in its first form, if that has nothing to fill in."""
        for trigger in triggers:
            pieces, fixed, _ = self._vocabulary.spellings(trigger.word.forms[0])[0]
            if all(isinstance(piece, str) for piece in pieces):
                yield self._vocabulary.clause(trigger, fixed, self._names)

    def _fits(self, whens: Iterable[Clause], sentence: Sentence) -> Iterator[Ability]:
        for when in whens:
            with contextlib.suppress(InputError):
                yield self._after(when, sentence)

    def _only_fit(self, sentence: Sentence) -> Ability:
        """Some effects tell their trigger: only an attack can be called off."""
        whens = list(self._plain(self._triggers))
        fits = list(self._fits(whens, sentence))
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise InputError(f"the text does not say when, as '{fits[0].text}' does; {SEE_THE_MANUAL}")
        for when in whens:
            self._after(when, sentence)
        raise InputError("this type of card takes no ability")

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
        if "trailing" in sentence.marks and sentence.marks.count("effect") > 1 and not when.code.word.lasting:
            raise InputError(
                f"it is unclear which effects the condition is for; for all, write '{ability.text}'"
            )
        return ability

    def _clause(self, phrase: Phrase, when: Clause, branch: int) -> Clause:
        word: Words = self._vocabulary.word(phrase.kind, phrase.label)
        clause = self._vocabulary.clause(
            word, dict(phrase.values), self._names, when.code, phrase.negated, branch
        )
        for refused, reason in self._vocabulary.refused:
            if word is refused:
                raise InputError(f"'{clause.text}' does not fit this game: {reason}")
        forms = word.word.forms_after(when.code)
        if not forms or (phrase.form and phrase.form not in forms):
            fitting = self._vocabulary.patterns(phrase.kind, when.code)
            raise InputError(self._misfit(clause, f"after '{when.text}'", fitting))
        return clause

    @staticmethod
    def _misfit(clause: Clause, place: str, fitting: list[str]) -> str:
        return f"'{clause.text}' does not fit {place}; {listed(fitting)}"


def _going_on(earlier: Abilities, new: Ability) -> list[Abilities]:
    """What a sentence may mean that has taken its trigger from the last ability."""
    *others, last = earlier
    trigger, apart = last.when.code.word, (*earlier, replace(new, place=new.place or last.place))
    if trigger.lasting:
        return [apart]
    is_bare = new == Ability(new.when, (), new.effects) and len(new.branches) == len(last.branches) == 1
    if not is_bare:
        return [] if trigger.voluntary or last.limit or last.costs else [apart]
    effects = (*last.effects, *new.effects)
    _check_count("effects in an ability", effects, MAX_EFFECTS)
    together = (*others, replace(last, effects=effects))
    # Card games differ on whether an `if` or a `may` reaches past a full stop.
    is_unclear = (last.conditions or last.optional) and not (trigger.voluntary or last.costs)
    return [together, apart] if is_unclear else [together]


def _refuse_to_go_on(ability: Ability) -> NoReturn:
    raise InputError(f"'{ability.text}' cannot go on from the sentence before it; say when it happens")


def _check_choices(ability: Ability, marks: Collection[str]) -> None:
    when, branches = ability.when, ability.branches
    if ability.optional and not when.code.word.may:
        forced = replace(ability, optional=False)
        raise InputError(f"'may' does not fit after '{when.text}'; the nearest that does is '{forced.text}'")
    if len(branches) == 1:
        if "either" in marks:
            raise InputError("'either' needs an 'or'")
        return
    if not when.code.word.either:
        raise InputError(f"a choice with 'or' does not fit after '{when.text}'")
    _check_count("choices in an ability", branches, MAX_BRANCHES)
    is_clear = "comma" not in marks and ("either" in marks or ("either_or" in marks and "then" not in marks))
    if len(ability.effects) > len(branches) and not is_clear:
        raise InputError(f"it is unclear what the choice is between; to mean '{ability.text}', write that")


def _check_count(things: str, found: Sequence[object], limit: int) -> None:
    if len(found) > limit:
        raise InputError(f"{len(found)} {things} are more than the limit of {limit}")
