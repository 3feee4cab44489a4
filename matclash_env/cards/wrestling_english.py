"""The English that the wrestling games' wordings share, in the notation of `cards/wording.py`."""

SNIPPETS = {
    "point": "point(s)|pt(s)|vp",
    "points": "{n} [<extra>] <point> [more] | an <extra> {n} <point>",
    "gain": "score(s)|gain(s)|get(s)|earn(s)|receive(s)|win(s) | [is|are] awarded",
    "lose": "lose(s)|forfeit(s)|drop(s)",
    "a_score": "score|points|total",
    "move": "card|move|attack|play",
    "stopped": "stopped|countered|blocked|defended|answered|negated|cancelled|canceled|stuffed [against]",
    "stop": "stop(s)|counter(s)|block(s)|answer(s)|negate(s)|cancel(s) | defend(s) [against]",
    "an_attack": "[an|a|the | <their>] [opposing|enemy] attack|move|card|takedown|shot",
    "bout": "bout|match|game",
    "you_are": "you are | [<it> is] played [while|when [you are]] | while",
    "in_points": "[on|in] points|score | in the bout|match|game | on the scoreboard",
    "ahead": "(ahead|winning|leading|up | in the lead | in front) [<in_points>]",
    "behind": "(behind|losing|trailing|down) [<in_points>]",
    "the_opponents": "<opponent> [s] [<a_score>|has|does] | theirs|them | they do|have | their <a_score>",
    "margin": """
        (at least {many} | {many} (or more | +) | more than {over}) [<point>] | {many} <point> or more""",
    "at_most": """
        (at most | no more than | up to) {few} card(s) | {few} (or fewer|less card(s) | card(s) or fewer|less)
        | fewer|less than {under} card(s) | {few} or fewer|less | {none} card(s)""",
    "at_least": """
        (at least {many} | {many} (or more | +) | (more than | over) {over}) card(s)
        | {many} card(s) or more""",
    "you_hold": (
        "[you] (have|hold | are holding) | holding | you are down to | your hand has|holds|contains"
        " | there are|is"
    ),
    "they_hold": "(<opponent> | they) (has|have|hold(s) | is|are holding) | <their> hand has|holds|contains",
    "in_hand": "[left|remaining] [in [your] hand]",
    "in_their_hand": "[left|remaining] [in [their] hand]",
    "from_their_row": "(from|in|on|off | out of) <their> [action] row",
    "in_rows": "{n} [of the] [action] card(s)",
    "remove": "discard|remove|destroy|knock|clear",
    "wrestlers": "both wrestlers|players | the wrestlers|action|position | position | play",
    "next_card": "your [very] next|following card|play | the [very] next card [that] you play",
    "next_scoring_card": """
        (your|the next (scoring <move> | move|attack) [[that] you play|make]
        | your|the next <move> [you play] that scores)""",
    "bonus": """
        {bonus} [<extra>] [<point>] | an <extra> {n} [<point>] | {n} <extra> [<point>] | {n} <point> more
        | a {bonus} [<point>] bonus""",
    "is_worth": "scores|gets|gains|earns | is worth | will score",
    "seen_cards": "{n} [random] [card(s)] [<at_random>] [from|in|of their hand] | {n} of their cards",
    "now": "it is | this is | we|you are | the <bout> is | <you_are>",
    "opponent": """
        [the|your|an|target|each] (opponent|rival|opp|defender | other|opposing|defending player|wrestler)""",
    "them": "<opponent> | they",
    "another_turn": """
        go|move|act|attack again | <extra> turn | it is your turn again
        | (take|get|gain|play) (another | an|one|1 <extra>) turn [after this [one|turn]]
        | play (another | an|one|1 <extra> | a second) card|move [this turn]""",
    "a_turn": "a|one|their|its [next] turn | the next turn",
}
