"""Which of a workbook's sheets make the game."""

import itertools
from collections.abc import Mapping, Sequence

from matclash_env.cards.sheets.account import AS_TOLD, CARDS, Account, Choice, Problem, Table, Unused
from matclash_env.cards.sheets.cells import heads_a_sideboard, sounds_like_a_draft
from matclash_env.cards.sheets.replies import Replies
from matclash_env.cards.sheets.terms import Terms
from matclash_env.errors import quoted
from matclash_env.files.answers import IGNORE, USE, Answers
from matclash_env.files.grids import Grid, Place
from matclash_env.files.names import spelling

WORDS_SHEET = "Ability words"
"""An exported workbook's list of phrases."""


def chosen_sheets(
    tables: Mapping[Grid, Sequence[Table]], account: Account, terms: Terms, replies: Replies
) -> list[Grid]:
    """`tables` are each sheet's cards and options. The other sheets go into the account."""
    said = {grid: replies.sheet(grid) for grid in tables}
    with_cards = {grid for grid, found in tables.items() if any(table.holds == CARDS for table in found)}
    named = [grid for grid in tables if said[grid] == USE]
    named_kinds = {grid in with_cards for grid in named}
    shows_cards = any(not grid.is_hidden and said[grid] != IGNORE for grid in with_cards)
    chosen = []
    for grid in tables:
        if said[grid] == IGNORE:
            _leave(account, grid, AS_TOLD, is_expected=True)
        elif said[grid] == USE or grid.name is None:
            chosen.append(grid)
        elif not grid.rows:
            continue
        elif not tables[grid]:
            is_ours = grid.name == WORDS_SHEET
            _leave(
                account, grid, "it is for reference" if is_ours else "no table of cards or options", is_ours
            )
        elif (grid in with_cards) in named_kinds or (grid.is_hidden and True in named_kinds):
            _leave(account, grid, "not among the sheets that you named")
        elif heads_a_sideboard(grid.name) and len(with_cards) > 1:
            _leave(account, grid, "a sideboard")
        elif grid.is_hidden and grid in with_cards and shows_cards:
            _leave(account, grid, "hidden")
        elif grid not in with_cards and (grid.is_hidden or sounds_like_a_draft(grid.name)):
            state = "is hidden" if grid.is_hidden else "may be a draft"
            _ask_whether(account, grid, f"it {state}, and sets options; do they count?")
        elif grid.is_hidden:
            _ask_whether(account, grid, "it is hidden, and no other sheet has cards; are these the ones?")
        else:
            chosen.append(grid)
    rivals = [grid for grid in chosen if grid in with_cards and said[grid] is None]
    names = {grid: _card_names(tables[grid], terms, replies) for grid in rivals}
    left_out = set(rivals) - set(_together(rivals, names, account)) if len(rivals) > 1 else set()
    return [grid for grid in chosen if grid not in left_out]


def _together(sheets: list[Grid], names: Mapping[Grid, set[str]], account: Account) -> list[Grid]:
    """Of several sheets of cards, those to read. While that is in question, the likeliest."""
    main = next((grid for grid in sheets if spelling(grid.name) == "cards"), None)
    if main:
        for grid in [grid for grid in sheets if grid is not main]:
            if names[grid] & names[main] or sounds_like_a_draft(grid.name or ""):
                _leave(account, grid, f"taken for another version of {quoted(main.name)}")
                sheets = [other for other in sheets if other is not grid]
        if len(sheets) == 1:
            return sheets
    every_name = list(itertools.chain.from_iterable(names[grid] for grid in sheets))
    overlap = len(set(every_name)) < len(every_name)
    if not (main or overlap or any(sounds_like_a_draft(grid.name or "") for grid in sheets)):
        for grid in sheets:
            account.note("the cards of these sheets are used together", quoted(grid.name))
        return sheets
    choices = [Choice(f"for {quoted(grid.name)} alone", _using([grid])) for grid in sheets[:10]]
    if not overlap:
        choices.append(Choice("for all of them", _using(sheets)))
    listed = ", ".join(quoted(grid.name) for grid in sheets[:10])
    remark = ", some of the same name" if overlap else ""
    account.questions.append(
        Problem(None, f"the sheets {listed} hold cards{remark}; which of them are in the game?", choices)
    )
    likeliest = main or sheets[0]
    for grid in sheets:
        if grid is not likeliest:
            account.roles.update({(grid, row): "asked" for row in grid.rows})
    return [likeliest]


def _using(sheets: Sequence[Grid]) -> Answers:
    return Answers(sheets={grid.name or "": USE for grid in sheets})


def _card_names(tables: Sequence[Table], terms: Terms, replies: Replies) -> set[str]:
    """Of the rows that are more than a heading or a total."""
    names = set()
    for table in tables:
        said = replies.columns(table)
        for column, header in table.header.items():
            if table.holds == CARDS and said.get(column, terms.key_of(header)) == "name":
                names |= {
                    spelling(row[column][:80])
                    for row in table.rows.values()
                    if column in row and len(row) > 1
                }
    return {name for name in names if not name.startswith(("total", "subtotal", "sum"))}


def _leave(account: Account, grid: Grid, why: str, is_expected: bool = False) -> None:
    account.unused.append(Unused(Place(grid), "", why, is_expected))


def _ask_whether(account: Account, grid: Grid, question: str) -> None:
    ignoring = Answers(sheets={grid.name or "": IGNORE})
    choices = [Choice("to use it", _using([grid])), Choice("to leave it out", ignoring)]
    account.questions.append(Problem(Place(grid), question, choices))
    account.roles.update({(grid, row): "asked" for row in grid.rows})
