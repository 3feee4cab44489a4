"""The forms of an effect for each of its subjects: its own character, one other, or a group."""

from typing import Any

from matclash_env.cards.words import Also, Form, Word
from matclash_env.games.scraplords.rules.terms import Lasts, Trait
from matclash_env.games.scraplords.rules.words.triggers import (
    LASTING,
    ONE_SHOT_TRIGGERS,
    Trigger,
)


def changes(subject: str, whom: str, ending: str = "") -> tuple[str, ...]:
    """The ways to say that somebody's number changes."""
    return tuple(
        f"{wording} {ending}"
        for wording in (
            f"{subject} <gains>",
            f"[<it>] give(s)|grant(s) {whom} (<bonus> | {{gain}} {{stat}})",
            f"[[<it>] give(s)|grant(s) | add(s)] <bonus> to {whom}",
            f"increase(s)|raise(s)|boost(s)|buff(s) (the {{stat}} of {whom} | {whom}"
            f" [s] {{stat}}) by {{gain}}",
            f"reduce(s)|lower(s)|decrease(s) (the {{stat}} of {whom} | {whom} [s] {{stat}}) by {{drop}}",
            f"{whom} [s] {{stat}} <raised>",
        )
    )


def for_a_time(subject: str, whom: str) -> tuple[str, ...]:
    return (
        *changes(subject, whom, "{lasts}"),
        f"{subject} <gains_both> {{lasts}}",
        f"({{lasts}} [,] {subject} | {subject} {{lasts}}) (<gains> | <gains_both>)",
    )


def _said_of(wording: str, subject: str, whom: str) -> str:
    return wording.replace("WHOM", whom).replace("WHO", subject)


def done_by_anyone(
    verb: str, verbs: str, rest: str, also: str = "", done_to: str = "", **fixed: Any
) -> list[Form]:
    """What the ability's own character, one character or a group does.

    `also` has other ways to say it after the subject, and `done_to` with WHOM for the object.
    """

    def form(subject: str, whom: str, printed: str, **own: Any) -> Form:
        wordings = [f"{subject} {printed} {rest}"]
        if subject != "<own>":
            wordings.append(f"{subject} may|can @may {verb} {rest}")
        if also:
            wordings.append(f"{subject} ({also})")
        if done_to:
            wordings.append(done_to.replace("WHOM", whom))
        return Form(*wordings, **own, **fixed)

    return [
        form("<own>", "<it>", f"({verb} | @not_after=subject {verbs})", own=1),
        form("<one>", "{one}", f"{verbs}|{verb}"),
        form("<many>", "{many}", f"{verb}|{verbs}"),
    ]


def lasting_forms(own: str, group: str, also: str = "", **fixed: Any) -> list[Form]:
    """`also` has other wordings, with WHO for the subject and WHOM for the object."""

    def others(subject: str, whom: str) -> list[str]:
        return [_said_of(also, subject, whom)] if also else []

    return [
        Form(own, *others("<own>", "<it>"), only=[Trigger.ALWAYS], **fixed),
        Form(group, *others("<many>", "{many}"), only=LASTING, **fixed),
    ]


def trait_word(verb: str, verbs: str, rest: str, trait: Trait, price: float, note: str, also: str) -> Word:
    """It may last, or be given for a time. `also` is as in `lasting_forms`."""
    timed = {
        "<own>": ("<it>", verb, {"own": 1}),
        "<one>": ("{one}", verbs, {}),
        "<many>": ("{many}", verb, {}),
    }
    forms = lasting_forms(f"<own> {verb}|{verbs} {rest}", f"<many> {verb} {rest}", also, trait=trait)
    for subject, (whom, printed, own) in timed.items():
        said = f"({subject} {printed}|{verb}|{verbs} {rest} | {_said_of(also, subject, whom)})"
        fixed: dict[str, Any] = {"only": ONE_SHOT_TRIGGERS, "trait": trait, **own}
        forms += [
            Form(f"{said} {{lasts}}", f"{{lasts}} [,] {said}", **fixed),
            Also(said, lasts=Lasts.THIS_TURN, **fixed),
        ]
    return Word(*forms, price=price, note=note)
