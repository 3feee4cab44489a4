"""A network for any deck: `matclash train GAME --decks random --network attention:CardAttention`."""

from typing import Any

import torch
from torch import Tensor, nn

WIDTH, SUMMARY, HEADS = 32, 96, 4


class CardAttention(nn.Module):
    """Each kind of card is a token. A summary of the position attends to them, and they rate the actions."""

    by_card = True

    def __init__(self, columns: Any) -> None:
        super().__init__()
        self.does = nn.Sequential(nn.Linear(len(columns.cards), 64), nn.ReLU(), nn.Linear(64, WIDTH))
        self.where = nn.Linear(len(columns.copies), WIDTH)
        self.options = nn.Linear(len(columns.options), SUMMARY)
        self.summary = nn.Linear(len(columns.table) + len(columns.copies) * WIDTH, SUMMARY)
        self.queries = nn.Linear(SUMMARY, HEADS * WIDTH)
        self.mix = nn.Linear(SUMMARY + HEADS * WIDTH, SUMMARY)
        self.context = nn.Linear(SUMMARY, WIDTH)
        self.plain_verbs = nn.Linear(SUMMARY, len(columns.verbs))
        self.card_verbs = nn.Linear(WIDTH, len(columns.verbs))
        self.value = nn.Linear(SUMMARY, 1)

    def forward(self, x: Any) -> tuple[Tensor, Tensor]:
        def by_row(by_deck: Tensor) -> Tensor:
            return by_deck.index_select(0, x.deck)

        does = by_row(self.does(x.cards))  # Each deck's cards are read once, however many rows play it.
        zones = (x.copies.mT @ does).flatten(1)  # What the cards in the hand do, those in the discards, ...
        summary = (self.summary(torch.cat([x.table, zones], dim=1)) + by_row(self.options(x.options))).relu()

        tokens = does + self.where(x.copies)
        scores = self.queries(summary).unflatten(1, (HEADS, WIDTH)) @ tokens.mT / WIDTH**0.5
        is_card = by_row(x.is_card)[:, None]
        attended = (scores.masked_fill(~is_card, -1e9).softmax(dim=2) * is_card) @ tokens
        summary = summary + self.mix(torch.cat([summary, attended.flatten(1)], dim=1)).relu()

        # A merit for each verb with no card, and with each card. An action adds up those of its roles.
        with_cards = self.card_verbs((tokens + self.context(summary)[:, None]).relu())
        merits = torch.cat([self.plain_verbs(summary), with_cards.flatten(1)], dim=1)
        roles = by_row((x.targets + 1) * with_cards.shape[2] + x.verbs)
        logits = (merits.gather(1, roles.flatten(1)).view_as(roles) * (roles > 0)).sum(dim=2)
        return logits, self.value(summary)[:, 0]
