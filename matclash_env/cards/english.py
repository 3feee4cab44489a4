"""The English of card text, as snippets in the notation of `wording.py`. Every game's wordings may use them.

`SENTENCE` says how phrases are put together, and `grammar.py` acts on the marks that it leaves.
These marks are for any wording:

    @next, @next=WORD  start a second phrase, the same but for what follows: `+1 attack and +2 defense`
    @both              what follows goes for both of them again
    @last              no effect may follow: after `must discard 1 and`, the verb could be anybody's
    @after=MARK        only after an effect that left that mark; `@not_after=MARK` only if it did not
    @same_subject      takes the values that stood between `@subject_starts` and `@subject_ends`
    @someone           a character is brought up; from then on `@that` holds, and `@it` no longer does
    @says_when         the sentence has to name its trigger, or go on from the last
    @may               the ability is optional
"""

SENTENCE = {
    "sentence": (
        "[<label> | {TITLE} @title] [<opening> [,|:|and | , then]] <body> (<closing>)* (<afterword>)*"
    ),
    "label": "ability|effect|special|reaction|response|trigger|text :",
    "opening": "(<circumstance> | <play_it> <triggers> [.]) ([,|:] [and|but] <circumstance>)*",
    "circumstance": """
        <triggers> | {PLACE} | <limit> | <conditions> | (<preposition> | ?from) <bare>
        | ^and ?you|your|it|this @bare @if <tests>""",
    "closing": """
        [,] [but] @closing
        (<triggers> | ?while|if|as {PLACE} | <limit> | @trailing (<conditions> | <preposition> <bare>))""",
    "limit": "[<use_it>] [only | limit|limited|max [to|:]] {LIMIT} [only]",
    "afterword": ".|; ([but] <limit> | <use_it> <conditions> | <play_it> <triggers>)",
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
    "test": "[^and|or is|are] [not @not] {CONDITION}",
    "body": """
        [<may>] <effects>
        | [<may>] [you] <costs> (<closing>)* (: [<may>] | [in order] to | <if_you_do>) <effects>
        | [<may>] <effects> [,] by <costs>""",
    "if_you_do": "[.|,|;] [and] (if|when you do [so] | if so) [,|: | , then]",
    "may": "[you | <it> | its owner|controller] may|can @may [choose to] | optionally @may [,]",
    "costs": "[cost :] {COST} (([,] and | ,) {COST})*",
    "effects": """
        [either @either] <effect> (<join> <effect>)*
        | choose|pick one|1 [:] @either [\u2022] <choice> <other_choice> <choice>""",
    "choice": "<effect> ([,] and|then <effect>)*",
    "other_choice": "[,|;|.] (or [\u2022] | \u2022 | /) @else",
    "effect": "@effect [<at_once>] [you [must | get to | will]] [<at_once>] {EFFECT} [<adverb>]",
    "adverb": """
        immediately|too | as well | right away | if able|possible | if you can | <for_free> @says_when""",
    "at_once": "also|immediately|instantly|automatically | !, then | in addition [,] | additionally [,]",
    "join": """
        [,] and | , @comma | [,|.|;] [and] then [,] @then
        | or [else] @else | , or [else] @else @either_or""",
}

COMMON = {
    "when": """
        when|whenever|if|after|once|should|as | right after | as soon as | each|every time [that] | any time
        | the first time @first [{LIMIT}] [that]""",
    "for_free": "for free | at no cost | without spending|using|paying an action",
    "on": "on|upon|after",
    "it": "it @it | itself|cardname|~|{self} | this [<a_card>]",
    "a_card": "card|one|move|attack",
    "its": "its @it | this card's|character's | {self} [s]",
    "when_it": "<when> <it> | ^or [<it>]",
    "is": "is|gets|becomes|be|was | has been",
    "opponent": """
        [the|your|an|target|each] (opponent|rival|opp | other|opposing|enemy|defending player|wrestler)""",
    "they": "<opponent> @subject | they @subject | ^and|then @after=subject",
    "they_must": """
        (<opponent> | they) (must | has|have to | will) @last
        | (force|forces <opponent> to | make|makes|have <opponent>) @last""",
    "their": "their | his or her | <opponent> [s]",
    "each_player": "each player|wrestler | both players|wrestlers | everyone | you both",
    "extra": "extra|additional|more|bonus|further",
    "hand": "[the|your | its|their owner's|controller's] hand",
    "each": "a|per|each|every|/ | in|during a|each|any [single]",
    "the_first_time": "for the first time <each>|this | @each <each>",
    # Drawing and discarding, where a game has the slots {n} and {plus}, which has a sign.
    "cards": "{n} [single|<extra>|new] [card(s)] [more] | an <extra> {n} card(s)",
    "deck": "[the top of] the|your [draw] deck|pile|library",
    "draw": """
        (draw | its owner|controller draws | <it> draws [you] | [<it>] lets you draw) <cards> [from <deck>]
        | {plus} card(s) | pick up {n} card(s)
        | take|draw the top ({single} card | {n} cards) of|from <deck> | take {n} card(s) from <deck>""",
    "own_cards": """
        {n} [single|other] [card(s)] [from [the|your|their] hand] | {n} of (them|those|these | your cards)""",
    "discard": "[choose and] discard <own_cards> [of your choice]",
    "their_cards": "{n} [card(s)] [from [their | his or her] hand] | {n} of their cards",
    "they_discard": "<they> discards | (<they_must> | they) discard",
    "at_random": "[chosen] at random | randomly",
    "random_cards": "{n} random [card(s)] | {n} [card(s)] <at_random>",
    "random_discard": """
        (<they_discard> | <they> loses) (<random_cards> [from [their] hand] | <their_cards> <at_random>)
        | (<they> randomly discards | <they_must> randomly discard) <their_cards>
        | discard|remove (<random_cards> from <their> hand | {n} [card(s)] from <their> hand <at_random>)
        | randomly discard {n} [card(s)] from <their> hand | discard {n} of <their> cards <at_random>
        | take|pick <random_cards> from <their> hand and discard it|them""",
    "back_to_hand": """
        (return|put|take|add|send|bring|place [<it>] | <it> (returns|goes|comes | is returned) | returns)
        [back] to|into|in <hand> [<instead>]""",
    "instead": "instead [of (discarding it | being discarded | [going to] the discard [pile])]",
}
