"""Contexts and claims that differ in one known way, made from real sentences. They teach the judge the comparisons."""

import re
from itertools import pairwise

from sensewalk.lang.en import claims
from sensewalk.lang.language import Tag
from sensewalk.training.generated import Generator, Variant

# The judge sees a word's class and never the word, so a few frames for each class are enough.
UNASSERTED = """Critics argue that {}.|{}, critics claim.|Myth: {}.|Reports that {} were false.|Is it true that {}?
|Perhaps {}.|If {}, we leave.|{} if the board agrees.|{}, unless the board objects.|He denied that {}.
|{}. This is untrue.|Nobody knows whether {}.|We leave unless {}.|Some people believe {}.""".replace("\n", "").split(
    "|"
)
ASSERTED = """Officials said that {}.|{}, the report says.|It is well known that {}.|Update: {}.|In the end, {}.
|{}, which few had expected.|## Background\n\n{}.|Critics disagree, but {}.""".replace("\n|", "|").split("|")
PERSONAL = ("I love that {}.", "I saw that {}.", "Do you mind that {}?", "For me {1}.", "{}, and I have too.")
AUXILIARIES = {"is": "be", "are": "be", "has": "have", "have": "have"}
RELATIONS = ["before", "after", "during", "despite", "above", "below", "near", "outside", "against", "in", "at"]
LAYOUTS = (
    (
        "| {kind} | {trait} | {other} |\n|-|-|-|\n| {a} | {x} | {z} |\n| {b} | {y} | {w} |",
        "The {trait} of the {} {kind} is {}.",
    ),
    ("| Name | {other} | {trait} |\n|-|-|-|\n| {a} | {z} | {x} |\n| {b} | {w} | {y} |", "{} has a {trait} of {}."),
    ("| {kind} | {a} | {b} |\n|-|-|-|\n| {trait} | {x} | {y} |\n| {other} | {z} | {w} |", "For {}, the {trait} is {}."),
    (
        "## {a} {kind}\n\nThe {trait} lasts {x} days.\n\n## {b} {kind}\n\nThe {trait} lasts {y} days.",
        "In the {} {kind}, the {trait} lasts {} days.",
    ),
    (
        "# {kind}\n## {a}\n- {trait}: {x}\n- {other}: {z}\n## {b}\n- {trait}: {y}\n- {other}: {w}",
        "The {trait} for {} is {}.",
    ),
    ("The {trait} is {x} units for {a} and {y} units for {b}.", "The {trait} is {1} units for {0}."),
    ("{a}, the {kind}, met {b}, the {other}. {a} is {x} and {b} is {y}.", "{} is {}."),
    ("The {a} {kind} has {x} rooms, but the {b} {kind} has {y} rooms.", "The {} {kind} has {} rooms."),
    ("{a} reported a {trait} of {x}. {b} reported a {trait} of {y}.", "{} reported a {trait} of {}."),
)


class NearCopies(Generator):
    def __init__(self, reader, seed):
        super().__init__(reader, seed)
        self._whole = []
        self.changes |= {
            "trimmed": (True, self._trimmed),
            "fronted": (True, self._fronted),
            "moved": (False, self._moved),
            "relation": (False, self._relation),
            "restated": (True, self._restated),
            "addition": (False, self._addition),
        }

    def examples(self, texts):
        """The context of a changed sentence is its whole text, so that retrieval has a part."""
        documents, pick = list(self._reader.pipe(texts)), self._random.choice
        self._nouns = [
            one.lemma for document in documents for one in document.tokens if one.tag == Tag.NOUN and one.text.isalpha()
        ]
        self._sentences = [tokens for document in documents for tokens in document.sentences]
        for document in documents:
            self._whole, tokens = document.tokens, pick(document.sentences)
            sentence = document.text[tokens[0].start : tokens[-1].end]
            variants = list(self.variants([sentence]))
            yield from (one._replace(text=document.text) if one.text == sentence else one for one in variants)
            plain = pick([one.hypothesis for one in variants if one.entails])
            if not re.search(r"[,;:?\"]", sentence):
                yield from self._framed(sentence.rstrip("."), tokens, plain)
            yield from self._qualified(document.text, tokens)
            yield from self._unrelated_claim(document.text, tokens)
            if len(document.sentences) > 1:
                other = pick([one for one in document.sentences if one is not tokens])
                second, first = (
                    document.text[other[0].start : other[-1].end],
                    pick([pick(variants), variants[0], variants[0]]),
                )
                if first.text == sentence:
                    fused = f"{first.hypothesis.rstrip('.')}, and {second}"
                    yield Variant(document.text, fused, first.entails, "fused")
                yield from self._stitched(document.text, tokens, other)
        yield from self.training_set(
            [], len(texts) // 3
        )  # WordNet's examples are short, and so allow a change of roles.
        yield from (one for _ in range(len(texts) // 3) for one in self._laid_out())

    def _unrelated_claim(self, text, tokens):
        """A short claim that has only its subject from the text."""
        other = self._random.choice([one for one in self._random.sample(self._sentences, 40) if len(one) < 12] or [()])
        verbs = [at for at, one in enumerate(other) if one.tag in (Tag.VERB_ED, Tag.VERB_S, Tag.BE, Tag.HAVE)]
        nouns = [one.text for one in tokens if one.pos == "n"]
        if verbs and nouns:
            yield Variant(text, " ".join([nouns[0], *(one.text for one in other[verbs[0] :])]), False, "other claim")

    def _stitched(self, text, tokens, other):
        """The start of one sentence with the end of another, from a verb or a preposition on."""
        for tags in ((Tag.VERB_ED, Tag.VERB_S, Tag.BE, Tag.HAVE), (Tag.PREPOSITION, Tag.OF)):
            cuts = [
                [at for at, one in enumerate(own) if one.tag in tags and at and own[at - 1].pos == "n"]
                for own in (tokens, other)
            ]
            if all(cuts):
                head, tail = tokens[: self._random.choice(cuts[0])], other[(cut := self._random.choice(cuts[1])) :]
                if other[cut - 1].lemma not in (one.lemma for one in head):
                    claim = f"{text[head[0].start : head[-1].end]} {text[tail[0].start : tail[-1].end]}"
                    yield Variant(text, claim, False, "stitched")

    def _framed(self, sentence, tokens, claim):
        inner = sentence if tokens[0].is_content else sentence[0].lower() + sentence[1:]
        for frames in (UNASSERTED, UNASSERTED, ASSERTED):
            frame = self._random.choice(frames)
            text = frame.format(sentence if frame[0] == "{" or frame[0] == "#" else inner)
            yield Variant(text, claim, frames is ASSERTED, "framed" if frames is ASSERTED else frame)
        yield Variant(text := self._random.choice(UNASSERTED).format(inner), text, True, "none")
        yield Variant(
            sentence, self._random.choice(PERSONAL).format(inner, inner.replace("the ", "my ", 1)), False, "personal"
        )
        if self._random.random() < 0.2:
            yield Variant(f"We leave unless {inner}.", f"We leave if {inner}.", False, "excepted")

    def _qualified(self, text, tokens):
        """The context gets a word that the claim lacks."""
        sentence, edits = text[tokens[0].start : tokens[-1].end], []
        is_present = not any(one.tag == Tag.VERB_ED or one.text in claims.PAST_HELPERS for one in tokens)
        for before, token in pairwise(tokens):
            if token.text in AUXILIARIES:
                helpers = ("may", "should", "will", "could", "used to")[: 4 + is_present]
                edits += [(token, f"{self._random.choice(helpers)} {AUXILIARIES[token.text]}")]
            elif token.tag == Tag.VERB_S and token.text.isalpha():
                edits += [
                    (token, f"{verb} to {token.lemma}") for verb in ("plans", "tries", "has ceased")[: 2 + is_present]
                ]
            elif token.tag == Tag.NOUN and before.tag == Tag.ARTICLE:
                words = ("fake", "alleged", "deputy", "former")[: 3 + is_present]
                edits += [(token, f"{self._random.choice(words)} {token.text}")]
            elif token.tag == Tag.NUMBER and token.text.isdigit() and int(token.text) < 999:
                words = self._random.choice((f"{token.text} to {2 * int(token.text) + 1}", f"up to {token.text}"))
                if before.lemma not in ("from", "than", "to", "at_least", "over") and before.tag not in (
                    Tag.NUMBER,
                    Tag.NAME,
                ):
                    yield Variant(text[: token.start] + words + text[token.end :], sentence, False, "narrowed")
            if token.tag == Tag.PLURAL and before.tag in (Tag.VERB_ED, Tag.VERB_S, Tag.VERB):
                some, every = (
                    self._random.choice(("most", "many", "several", "some")),
                    text[token.start : tokens[-1].end],
                )
                claim = f"{text[tokens[0].start : token.start]}all {every}"
                yield Variant(f"{text[: token.start]}{some} {text[token.start :]}", claim, False, "quantified")
        for token, words in self._random.sample(edits, min(len(edits), 2)):
            yield Variant(text[: token.start] + words + text[token.end :], sentence, False, words.split()[0])

    def _laid_out(self):
        (layout, claim), (a, b) = self._random.choice(LAYOUTS), self._random.sample(sorted(set(self._names)), 2)
        words = dict(zip(("kind", "trait", "other"), self._random.sample(self._nouns, 3), strict=True))
        numbers = dict(zip("xyzw", self._random.sample(range(2, 400), 4), strict=True))
        text = layout.format(a=a, b=b, **words, **numbers)
        name, own, other = self._random.choice(((a, "x", "yyz"), (b, "y", "xxw")))
        roles = (
            f"{a}, the {words['kind']}{self._random.choice(('', ' of the club'))}, praised {b}, the {words['other']}."
        )
        fees = f"{a} pays {numbers['x']} dollars and {b} pays {numbers['y']} dollars."
        for fee in "xy":
            yield Variant(fees, f"{name} pays {numbers[fee]} dollars.", fee == own, "coordinated")
        for role in ("kind", "other"):
            yield Variant(roles, f"{name} is the {words[role]}.", (name == a) == (role == "kind"), "apposed")
        yield Variant(text, claim.format(name, numbers[own], **words), True, "laid out")
        yield Variant(text, claim.format(name, numbers[self._random.choice(other)], **words), False, "laid out")

    def _trimmed(self, tokens, at):
        """Without a part between commas, or without the end from a preposition or a comma on."""
        verbs = [place for place, one in enumerate(tokens) if one.pos == "v" or one.tag == Tag.BE]
        if not verbs or any(one.negated or one.tag == Tag.SUBORDINATOR for one in tokens[:at]):
            return None
        end = next((place for place in range(at + 1, len(tokens)) if tokens[place].text == ","), None)
        if tokens[at].text == "," and end and tokens[at + 1].lemma in ("a", "an", "the", "who", "which"):
            return dict.fromkeys(range(at, end + 1), "")
        is_late = at > verbs[0] + 2 and tokens[at].tag in (Tag.PREPOSITION, Tag.COMMA) and tokens[at - 1].pos == "n"
        return dict.fromkeys(range(at, len(tokens) - 1), "") if is_late else None

    def _fronted(self, tokens, at):
        rest = tokens[at + 1 : -1]
        if tokens[at].lemma not in ("in", "on", "at", "after", "during") or not 0 < len(rest) < 5 or at < 3:
            return None
        phrase = " ".join(one.text for one in tokens[at:-1])
        first = tokens[0].text if tokens[0].is_content else tokens[0].text.lower()
        return {0: f"{phrase[0].upper()}{phrase[1:]}, {first}", **dict.fromkeys(range(at, len(tokens) - 1), "")}

    def _moved(self, tokens, at):
        """Another word of its sort from the same text, so that the context has every word."""
        token, near = tokens[at], {one.lemma for one in tokens[max(at - 3, 0) : at + 4]}
        others = [one for one in self._whole if one.tag == token.tag and one.lemma not in near]
        is_apt = token.tag in (Tag.NAME, Tag.NUMBER, Tag.NOUN, Tag.PLURAL, Tag.ADJECTIVE)
        return {at: self._random.choice(others).text} if others and is_apt else None

    def _relation(self, tokens, at):
        word = tokens[at].lemma
        others = [
            claimed
            for claimed, stated in claims.OPPOSED_FUNCTION_WORDS
            if stated == word and word not in ("in", "on", "and", "to", "for")
        ]
        if word in claims.RELATIONS:
            others += [one for one in RELATIONS[:-2] if claims.RELATIONS[one] != claims.RELATIONS[word]]
        is_apt = others and not tokens[at].is_content and at + 1 < len(tokens)
        return {at: self._random.choice(sorted(others))} if is_apt else None

    def _restated(self, tokens, at):
        """A number as a rough or a bounded one."""
        is_plain = tokens[at].text.isdigit() and 20 < int(tokens[at].text) < 1500 and at and tokens[at - 1].pos == "v"
        number = int(tokens[at].text) if is_plain else 0
        return (
            {at: self._random.choice((f"about {round(number, -1)}", f"more than {number // 2}"))} if is_plain else None
        )

    def _addition(self, tokens, at):
        """A phrase from another text."""
        other = self._random.choice(self._sentences)
        starts = [
            place for place, one in enumerate(other[:-2]) if one.tag == Tag.PREPOSITION and len(other) - place < 7
        ]
        phrase = other[starts[0] : -1] if starts and at == len(tokens) - 2 else ()
        return (
            {at: " ".join(one.text for one in (tokens[at], *phrase))} if any(one.is_content for one in phrase) else None
        )
