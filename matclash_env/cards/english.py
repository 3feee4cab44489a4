"""The English of card text, as snippets in the notation of `wording.py`. Every game's wordings may use them.

`SENTENCE` says how phrases are put together, and `grammar.py` acts on the marks that it leaves.
"""

SENTENCE = {
    "sentence": "[<label>] [<opening> [,|:]] <body> (<closing>)* (<afterword>)*",
    "label": "ability|effect|special :",
    "opening": "(<circumstance> | <play_it> <triggers> [.]) ([,|:] [and|but] <circumstance>)*",
    "circumstance": "<triggers> | {PLACE} | <limit> | <conditions> | (<preposition> | ?from) <bare>",
    "closing": """
        [,] [but] @closing
        (<triggers> | ?while|if|as {PLACE} | <limit> | @trailing (<conditions> | <preposition> <bare>))""",
    "limit": "[<use_it>] [only | limit|limited|max [to|:]] {LIMIT} [only]",
    "afterword": ".|; (<limit> | <use_it> <conditions> | <play_it> <triggers>)",
    "play_it": "[you may|can] [only] play|use|discard [this [card] | it] [only]",
    "use_it": """
        [you may|can] [only] use|do [this [ability|effect] | it]
        | [this [ability|effect] | it] (can|may [only] be used | [only] works|triggers|happens | usable)""",
    "triggers": "{WHEN} ([,] or|and|/ @also_when {WHEN})*",
    "conditions": """
        [only] (if|while|whilst|when|whenever | as|so long as | provided [that]) @if <tests>
        | (unless | except if|when|while) @unless <tests>
        | if|while neither @unless <test> [,] nor @or <test>""",
    "bare": "@bare @if {CONDITION}",
    "preposition": "?in|during|on|beside|next|adjacent",
    "tests": "[either] <test> (([,] and|but | [,] or @or [if] | @closing <preposition>) <test>)*",
    "test": "[not @not] {CONDITION}",
    "body": """
        [<may>] <effects>
        | [<may>] [you] <costs> (<closing>)* (: [<may>] | [in order] to | <if_you_do>) <effects>
        | [<may>] <effects> [,] by <costs>""",
    "if_you_do": "[.|,|;] [and] (if|when you do [so] | if so) [,|:]",
    "may": "[you|it|this] [card|character] may|can @may [choose to] | optionally @may [,]",
    "costs": "[cost :] {COST} (([,] and | ,) {COST})*",
    "effects": """
        [either @either] <effect> (<join> <effect>)*
        | choose|pick one|1 [:] @either [\u2022] <choice> <other_choice> <choice>""",
    "choice": "<effect> (and <effect>)*",
    "other_choice": "[,|;|.] (or [\u2022] | \u2022 | /) @else",
    "effect": "[<at_once>] [you [must]] [<at_once>] {EFFECT} [immediately | as well | too]",
    "at_once": "also|immediately|then | in addition [,] | additionally [,]",
    "join": """
        [,] and | (, | [,|.|;] [and] then [,]) @comma
        | or [else] @else | , or [else] @else @either_or""",
}

COMMON = {
    "when": """
        when|whenever|if|after|once|should | each|every time [that] | any time
        | the first time @first [{LIMIT}] [that]""",
    "on": "on|upon|after",
    "it": "it|itself|cardname|~|{self} | this [card|one|move|attack|character|unit|fighter|item|bounty]",
    "its": "its | this card's|character's | {self} [s]",
    "when_it": "<when> <it> | ^or [<it>]",
    "is": "is|gets|becomes|be|was | has been",
    "opponent": """
        [the|your|an|target|each] (opponent|rival | other|opposing|enemy|defending player|wrestler)""",
    "they": "<opponent> @subject | they @subject | ^and @same_subject | ^then @same_subject",
    "they_must": """
        (<opponent> | they) (must | has|have to | will) @last
        | (force|forces <opponent> to | make|makes|have <opponent>) @last""",
    "their": "their | his or her | <opponent> [s]",
    "each_player": "each player|wrestler | both players|wrestlers | everyone | you both",
    "extra": "extra|additional|more|bonus|further",
    "hand": "[the|your | its owner's] hand",
    "each": "a|per|each|every | in a|each",
}
