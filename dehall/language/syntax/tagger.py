"""Give each token its part of speech, from the dictionary and the words around it.

The open classes are NOUN, NAME, ADJ, ADV, NUM, VERB (finite or bare), ING and ED (a participle or a past
tense). POSS is a possessive 's, REL a relative pronoun and MARK a mark inside the sentence. The other tags
are listed with their words in `words.grammar`.
"""

from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.words.grammar import (
    COMMANDS,
    NUMBER_VALUES,
    POSSESSIVE,
    PREDICATES,
    PRESENT,
    SAYING,
    STAYING,
    TAGS,
)
from dehall.language.words.nouns import (
    ABSTRACT,
    ANIMALS,
    PEOPLE,
    PICTURES,
    PIECES,
    REGIONS,
    SAME_IN_PLURAL,
    THINGS,
)
from dehall.language.words.objects import OBJECTS
from dehall.language.words.properties import MATERIALS, PICKING, SHADES, VISIBLE

OPERATORS = ("BE", "AUX", "HAVE")
_BEFORE_NOUN = ("DET", "ADJ", "POSS", "NUM")
_PERSONAL = ("i", "you", "he", "she", "it", "we", "they")
_TAKE_CLAUSES = ("sure", "true", "likely", "right", "possible", "correct", "clear", "chance", "evidence")
_AFTER_LEAVING = ("on", "in", "at", "a", "an", "his", "her", "their", "some", "on top of")
_BEFORE_INFINITIVE = ("learn", "try", "prepare", "attempt", "ready", "about", "how")
_DOERS = PEOPLE | ANIMALS


def tag(tokens: list[Token]) -> list[Token]:
    """Tag one sentence in place."""
    _Tagger(tokens).run()
    return tokens


def _listed(token: Token) -> str | None:
    return TAGS.get(token.word) or ("PREP" if token.word in PREDICATES else None)


class _Tagger:
    """Goes left to right, remembering what the clause still lacks."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.before = EDGE
        """The last token that is no adverb."""
        self.determiner = ""
        self.has_subject = False
        self.has_verb = False
        self.awaits_verb = False
        """After 'does' or 'can', until the bare verb."""

    def run(self) -> None:
        for at, token in enumerate(self.tokens):
            self.at = at
            token.tag = token.tag or self._closed(token) or self._open(token)
            self._remember(token)

    def _ahead(self, steps: int = 1) -> Token:
        return self.tokens[self.at + steps] if self.at + steps < len(self.tokens) else EDGE

    def _remember(self, token: Token) -> None:
        if token.tag in ("SUB", "REL", "WH") or token.word in (";", ":", "but"):
            self.has_verb = self.awaits_verb = False
            self.has_subject = token.tag == "REL"
        elif token.tag in (*OPERATORS, "VERB"):
            self.has_verb = True
            self.awaits_verb = token.tag == "AUX"
        elif token.tag in ("NOUN", "NAME", "PRON", "THERE"):
            self.has_subject = True
        if token.tag not in ("ADJ", "NOUN", "NAME", "ADV"):
            self.determiner = token.word if token.tag in ("DET", "NUM") else ""
        if token.tag not in ("ADV", "NOT"):
            self.before = token

    def _closed(self, token: Token) -> str | None:
        """The tag of a function word, number or mark."""
        word, before, after = token.word, self.before, self._ahead()
        listed = _listed(token)
        if word in ("'s", "'"):
            return self._apostrophe(token)
        if token.is_figure and not word.isalpha():
            return "NUM"
        if not word[0].isalnum():
            return listed or "MARK"
        if word == "one" and not self._noun_follows() and after.word not in ("of", "or"):
            return "NOUN" if before.tag in (*_BEFORE_NOUN, "WH") else "PRON"
        if token.is_number:
            return "NUM"
        if word == "couple" and before.word == "a" and self._names_several():
            token.word = "few"
            return "DET"
        if word == "that" and (before.entry.verb in SAYING or before.word in _TAKE_CLAUSES):
            return "DET" if self._nominal(1) and not after.entry.plural else "SUB"
        if word in ("that", "which", "who") and self._opens_relative(word):
            return "REL"
        if listed == "DET" and word not in ("the", "a", "an"):
            return self._determiner_or_pronoun(word)
        if listed in ("AUX", "PREP") and before.word in ("a", "an", "the") and token.entry.noun:
            return "ADJ" if listed == "PREP" and self._nominal(1) else "NOUN"
        if word == "can" and before.tag in ("NOUN", "ADJ") and self.has_verb:
            verb_follows = after.entry.form == "base" or _listed(after) in (
                "BE",
                "HAVE",
                "ADV",
                "NOT",
                "PRON",
            )
            return "AUX" if verb_follows else "NOUN"
        if word in ("do", "have") and (self.awaits_verb or before.tag == "TO") and before.tag != "AUX":
            return "VERB"
        if word in ("as", "after", "before"):
            comparing = before.tag == "ADJ" or after.word in VISIBLE
            if after.word in _PERSONAL or (
                (self.has_subject or not self.at) and not comparing and (self._later_verb() or self._acts())
            ):
                return "SUB"
        return listed

    def _acts(self) -> bool:
        """Whether the first thing ahead has a verb, as in 'as a van drives past' and 'as people watch'."""
        for steps in range(1, 5):
            token, after = self._ahead(steps), self._ahead(steps + 1)
            if token.entry.noun in THINGS and token.word not in VISIBLE and not _listed(after):
                return after.entry.form == ("base" if token.entry.plural else "s")
            if _listed(token) not in (None, "DET"):
                break
        return False

    def _names_several(self) -> bool:
        """Tell 'a couple dogs' from 'a couple watches'."""
        entry = self._ahead().entry
        return entry.plural and (entry.noun in _DOERS or (entry.noun in THINGS and not entry.verb))

    def _determiner_or_pronoun(self, word: str) -> str:
        after = self._ahead()
        if word in POSSESSIVE and word != "her":
            return "PRON" if word == "its" and _listed(after) == "DET" else "DET"
        if word == "another" and after.entry.form == "s":
            return "PRON"
        floats = word in ("each", "both", "all") and self.before.entry.plural and not self.has_verb
        if floats and after.entry.form == "base" and not after.entry.seeable and not after.entry.adjective:
            after.tag = "VERB"  # "Two men each hold a cup."
            return "ADV"
        chained = word in ("all", "both", "such") and _listed(after) == "DET"
        if (
            chained
            or after.word in NUMBER_VALUES
            or after.word in ("most", "very", "more")
            or self._noun_follows()
        ):
            return "DET"
        return "ADV" if word in ("no", "either", "enough") and after.word != "of" else "PRON"

    def _noun_follows(self) -> bool:
        """Whether the words ahead reach a noun, and are not adjectives alone as in 'is that red?'."""
        for steps in range(1, 7):
            token = self._ahead(steps)
            if steps > 1 and token.word in (",", "and"):
                continue
            if not self._nominal(steps):
                return False
            if (
                token.tag
                or token.entry.seeable
                or not (token.entry.usual.startswith(("JJ", "RB")) or token.word in VISIBLE)
            ):
                return True
        return False

    def _opens_relative(self, word: str) -> bool:
        if word != "that" and self.before.word == ",":
            opening = self.tokens[0]
            asks = opening.tag == "SUB" and self.tokens[-1].word not in (".", "!")
            return not asks and (self.has_verb or opening.tag != "PREP")
        after = self._ahead()
        demonstrative = word != "who" and self._nominal(1) and not after.entry.form
        return self.before.tag in ("NOUN", "NAME") and not demonstrative and after.tag != "END"

    def _apostrophe(self, token: Token) -> str:
        after = self._ahead()
        if self.before.word == "it" and self.at > 1 and self.tokens[self.at - 2].tag == "PREP":
            return "POSS"
        owner = self.before.tag in ("NOUN", "NAME") or self.before.word.endswith(("one", "body"))
        if token.word == "'" or (owner and (self._nominal(1) or self.has_verb or after.tag == "END")):
            return "POSS"
        token.word = "is"
        return "BE"

    def _nominal(self, steps: int) -> bool:
        """Whether the token so far ahead can carry on a noun phrase."""
        token = self._ahead(steps)
        if token.tag or _listed(token) or not token.word[0].isalnum():
            return token.tag in ("NAME", "QUOTE")
        entry = token.entry
        if entry.seeable or entry.noun in ABSTRACT or entry.noun in PICTURES or entry.noun in REGIONS:
            return True
        if entry.form in ("ing", "ed") or entry.usual == "RB":
            return steps < 3 and self._nominal(steps + 1)
        return entry.usual.startswith(("NN", "JJ"))

    def _open(self, token: Token) -> str:
        entry, before = token.entry, self.before
        if token.word == "glasses" and self._are_worn():
            token.word = "eyeglasses"
            return "NOUN"
        if token.word == "other" and self._other_acts():
            return "NOUN"
        if (before.word, before.tag, entry.form) == ("other", "NOUN", "s"):
            return "VERB"
        if self._picks_one(token):
            return "ADJ"
        if entry.usual in ("RB", "RBR", "UH") and not entry.seeable and token.word not in VISIBLE:
            return "NOUN" if before.tag == "DET" and entry.noun and not self._nominal(1) else "ADV"
        if token.word in ("right", "left") and before.word in ("top", "bottom"):
            return "NOUN"
        if (
            token.word == "left"
            and before.tag not in _BEFORE_NOUN
            and (before.word == "been" or self._ahead().word in _AFTER_LEAVING)
        ):
            return "ED"
        if token.word == "right" and before.word == "," and self._ahead().tag == "END":
            return "ADV"
        if token.word in ("right", "left") and before.tag not in _BEFORE_NOUN:
            return "ADV" if token.word == "right" and self._ahead().word in PREDICATES else "ADJ"
        unlisted = not (entry.form or entry.seeable or entry.adjective or entry.noun in ABSTRACT)
        if unlisted and token.word.endswith("ing") and before.tag == "BE" and self.has_subject:
            return "ING"
        if entry.form in ("ing", "ed") and token.word not in REGIONS:
            return self._participle(token)
        if token.word in ("set", "put", "cut", "spread", "cast", "split") and self.has_subject:
            done_to = before.entry.noun in OBJECTS and not self._nominal(1)
            if before.tag == "BE" or (done_to and _listed(self._ahead()) != "DET"):
                return "ED"
        if entry.form == "base" and self._is_watched(token):
            return "ING"
        if entry.form in ("base", "s") and self._is_verb(token):
            return "VERB"
        return self._noun_or_adjective(token)

    def _other_acts(self) -> bool:
        """Tell 'while the other watches' from 'the other watches are gold' and 'and the other boats'."""
        after, earlier = self._ahead().entry, self.tokens[: max(self.at - 1, 0)]
        if self.before.word != "the" or after.form != "s" or after.noun in _DOERS or self._later_verb():
            return False
        if not earlier or earlier[-1].tag == "SUB":
            return True
        in_turn = any(each.word == "one" for each in earlier) and earlier[-1].tag in ("CONJ", "MARK")
        return in_turn and not any(each.entry.noun == after.noun for each in earlier if after.noun)

    def _picks_one(self, token: Token) -> bool:
        """'The front bus', 'the middle one' and 'the nearer', but not 'the front door'."""
        if token.word not in PICKING or self.before.word not in ("the", "far"):
            return False
        after = self._ahead()
        named = after.entry.noun in THINGS and after.entry.noun not in PIECES
        described = after.word in VISIBLE and self._nominal(2)
        return (
            named
            or described
            or after.word in ("one", "ones")
            or (token.word.endswith(("er", "est")) and token.word not in REGIONS)
        )

    def _is_watched(self, token: Token) -> bool:
        """'Watching a bus go by' is read as 'watching a bus going by'."""
        verbal = token.entry.usual.startswith("VB") and not token.entry.seeable and token.word != "show"
        if not verbal or self.before.entry.noun not in THINGS:
            return False
        earlier = self.tokens[max(self.at - 4, 0) : self.at]
        return any(each.tag in ("VERB", "ING") and each.entry.verb == "watch" for each in earlier)

    def _are_worn(self) -> bool:
        """Whether these glasses are for the eyes."""
        earlier = self.tokens[max(self.at - 3, 0) : self.at]
        cues = (t.entry.verb == "wear" or t.word in ("his", "her") or t.entry.noun in PEOPLE for t in earlier)
        paired = [t.word for t in earlier[-2:]] == ["pair", "of"]
        return (
            (paired or any(cues))
            and self._ahead().word != "of"
            and not any(t.entry.verb == "hold" for t in earlier)
        )

    def _participle(self, token: Token) -> str:
        entry, before = token.entry, self.before
        noun = entry.seeable or entry.noun in ABSTRACT or entry.noun in PICTURES
        doer = before.entry.noun in _DOERS
        if noun and before.tag not in ("BE", "PRON") and not doer and TAGS.get(self._ahead().word) != "DET":
            return "NOUN"
        listed_last = before.tag == "ADJ" and self.at > 1 and self.tokens[self.at - 2].tag in ("CONJ", "PREP")
        if listed_last and entry.noun and self._ahead().tag == "END" and before.word not in SHADES:
            return "NOUN"
        if before.tag in _BEFORE_NOUN and (self.determiner or before.tag == "POSS" or self._nominal(1)):
            listing = self._ahead().word in ("and", ",") and self._nominal(2) and entry.form == "ed"
            return "ADJ" if self._nominal(1) or listing or not entry.noun else "NOUN"
        opens = before.tag in ("PREP", "VERB", "ING", "END", "HAVE") or before.word in ("many", "how many")
        if self._nominal(1) and (opens if entry.form == "ed" else before.word in ("of", "with", "how many")):
            return "ADJ"
        return "ING" if entry.form == "ing" else "ED"

    def _is_verb(self, token: Token) -> bool:
        entry, before, after = token.entry, self.before, self._ahead()
        if not (entry.noun or entry.adjective):
            return True
        usual, bare = entry.usual.startswith("VB") and not entry.seeable, entry.form == "base"
        takes_object = _listed(after) in ("DET", "PRON") and after.word not in ("that", "each other")
        if before.tag in (*_BEFORE_NOUN, "PREP", "BE", "HAVE", "ING", "ED", "VERB"):
            return False
        if before.tag == "TO":
            ruler = self.tokens[max(self.at - 2, 0)]
            takes_object |= (ruler.entry.verb or ruler.word) in _BEFORE_INFINITIVE
            return bare and (takes_object or not (entry.seeable or entry.noun in REGIONS or entry.adjective))
        if before.tag == "AUX":
            return bare and (usual or (self.has_subject and not self._later_verb()))
        if before.tag in ("REL", "PRON"):
            if self.awaits_verb or (before.word in _PERSONAL and not self.has_verb):
                return True
            return (
                (not self.has_verb or before.word in _PERSONAL)
                and (usual or not entry.adjective)
                and not self._inverted()
            )
        if before.tag == "WH":
            return before.word in ("what", "who") and not bare and (usual or takes_object)
        if before.tag in ("NOUN", "NAME"):
            return self._is_verb_after_noun(token, usual, takes_object)
        if before.word == "," and self.has_subject and not self.has_verb and not entry.seeable:
            # "Two dogs, both brown, lie on a bed."
            aside = any(each.word == "," for each in self.tokens[: self.at - 1])
            if aside and entry.verb in STAYING and after.word in PREDICATES:
                return True
        if bare and not self.has_subject and token.word in COMMANDS:
            return after.word != "of"
        return takes_object or (usual and (not entry.noun or self.has_verb))

    def _inverted(self) -> bool:
        """Whether the last word followed a form of 'be', as in 'is it light?'."""
        return self.at > 1 and self.tokens[self.at - 2].tag == "BE"

    def _is_verb_after_noun(self, token: Token, usual: bool, takes_object: bool) -> bool:
        """Tell 'the dog drinks' from 'the dog bowls'."""
        entry, before, after = token.entry, self.before, self._ahead()
        if self.awaits_verb:
            verb_follows = after.entry.usual in ("VB", "VBP") and after.word not in VISIBLE
            verb_follows |= after.entry.form == "base" and self._ahead(2).tag == "END" and entry.seeable
            return entry.form == "base" and not verb_follows and (usual or not self._later_verb())
        recent = [each.word for each in self.tokens[max(self.at - 4, 0) : self.at]]
        if entry.form == "base":
            agrees = before.entry.plural or before.word in SAME_IN_PLURAL or "and" in recent
        else:
            agrees = not before.entry.plural or "of" in recent
        if not (agrees or (usual and not entry.noun)) or before.word == "sports":
            return False
        if _listed(after) in OPERATORS or after.word == "of":
            return False
        if entry.verb == "tower" and after.word in ("over", "above"):
            return True
        if entry.form == "s" and self.determiner in ("a", "an", "one", "this", "another", "each"):
            return True
        if self.has_verb:
            nominal = entry.seeable or entry.adjective or entry.noun in ABSTRACT
            return not nominal and (usual or takes_object)
        if entry.adjective and not usual:
            return takes_object
        doer = before.entry.noun in _DOERS or before.entry.plural
        if entry.noun in THINGS:
            # "Surfers paddle out" and "the goalie watches from behind", but "the dog bowls by the door".
            acts = before.entry.noun in PEOPLE and before.entry.plural != (entry.form == "s")
            ends = after.tag == "END" and not {"as", "while"}.isdisjoint(recent)
            acts &= ends or (_listed(after) == "PREP" and not self._later_verb())
            return takes_object or acts or (doer and self._nominal(1))
        return usual or takes_object or (not self._later_verb() and (doer or not entry.seeable))

    def _later_verb(self) -> bool:
        """Whether a surer verb comes before the clause ends."""
        for before, token in zip(self.tokens[self.at :], self.tokens[self.at + 1 :], strict=False):
            if TAGS.get(token.word) in ("SUB", "WH", "CONJ", "TO") or token.word in ("that", ",", "as"):
                return False
            sure = token.entry.usual in ("VB", "VBP", "VBZ") and not token.entry.seeable
            if TAGS.get(token.word) in OPERATORS or (sure and TAGS.get(before.word) != "DET"):
                return True
        return False

    def _noun_or_adjective(self, token: Token) -> str:
        entry, before, after = token.entry, self.before, self._ahead()
        described = token.word in VISIBLE or token.word.rpartition(" ")[2] in SHADES
        if " " in token.word and not entry.seeable and entry.noun not in PICTURES:
            return "ADJ"
        if not described and (entry.seeable or (entry.noun and not entry.usual.startswith("JJ"))):
            return "ADJ" if token.word == "light" and before.tag == "BE" else "NOUN"
        if not entry.noun or token.word in PRESENT:
            return "ADJ"
        listing = after.word in ("and", "or", ",") and (self._ahead(2).word in VISIBLE)
        if entry.seeable:
            is_head = before.tag in _BEFORE_NOUN and after.entry.adjective and not after.entry.seeable
            is_head &= not self._nominal(2) and self._ahead(2).word not in ("and", ",")
            is_head |= self.awaits_verb and after.entry.form == "base" and after.entry.noun not in THINGS
            opens = before is EDGE or before.word in ("how many", "of", "whose")
            is_head |= opens and (_listed(after) in ("BE", "PREP") or after.word in PRESENT)
            if is_head or (token.word in MATERIALS and before.tag == "PREP" and not self._nominal(1)):
                return "NOUN"
        heads = before.tag in _BEFORE_NOUN and bool(self.determiner or before.tag == "POSS")
        return "NOUN" if (heads or entry.plural) and not self._nominal(1) and not listing else "ADJ"
