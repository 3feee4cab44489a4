"""Cards whose real text could not be typed. None is judged, and a finding that rests on one says so."""

import dataclasses

from matclash_audit.faces import stand_in_note
from matclash_audit.findings import Finding
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.variants import stand_ins
from matclash_audit.versions import cards_named_by


class StandIns(Measure):
    def take(self, study: Study) -> Result:
        if not (left_out := stand_ins(study.game)):
            return Result()
        named = cards_named_by(study.game)

        def revise(finding: Finding) -> Finding | None:
            if finding.severity == "error":  # The rules are broken whatever the card stands for.
                return finding
            if finding.cards and set(finding.cards) <= set(left_out):
                return None
            touched = {*finding.cards, *(card for cause in finding.causes for card in cause.cards)}
            touched |= {other for card in finding.cards for other in named[card]}
            touched |= {card for card in left_out if named[card] & set(finding.cards)}
            return dataclasses.replace(
                finding,
                causes=[cause for cause in finding.causes if not set(cause.cards) & set(left_out)],
                leans_on=[card for card in left_out if card in touched],
            )

        return Result([stand_in_note(study.game)], revise=revise)
