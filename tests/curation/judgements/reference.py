"""What must be accepted, open and exported, said plainly and without a database."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count

clock = count(1).__next__


def gains_identifier(before, after):
    return bool(after) and before.startswith("name:") and not after.startswith("name:")


@dataclass(eq=False)
class Sentence:
    pmid: int
    text: str
    names: tuple  # spellings, in the order written
    found: list  # protein keys
    taxon: int
    claim: str = "asserted"
    is_likely: bool = False
    added: int = 0  # when
    was: dict = field(default_factory=dict)  # by side: the key before it gained an identifier
    blind_pair: tuple = ()


@dataclass(eq=False)
class Vote:
    id: int
    user: str
    verdict: str
    shown: dict  # for each sentence, its two proteins
    period: int  # of blind voting, or 0
    is_whole: bool = False
    is_ruling: bool = False
    doubts_protein: bool = False
    method: str = ""  # typed by the curator
    when: int = field(default_factory=clock)


@dataclass(eq=False)
class Correction:
    id: int
    user: str
    pmid: int
    name: str
    taxon: int
    protein: str | None
    is_everywhere: bool
    when: int = field(default_factory=clock)


class Reference:
    def __init__(self):
        self.sentences, self.votes, self.corrections = [], [], []
        self.retracted, self.period = set(), 0

    def correction_of(self, sentence, side, until=float("inf")):
        named = [
            one
            for one in self.corrections
            if one.name == sentence.names[side] and sentence.added < one.when <= until
        ]
        in_paper = [one for one in named if one.pmid == sentence.pmid]
        if in_paper and not in_paper[-1].is_everywhere:
            return in_paper[-1]
        general = [
            one
            for one in named
            if one.is_everywhere and (one.taxon == sentence.taxon or not one.protein)
        ]
        return general[-1] if general and (in_paper or not sentence.added) else None

    def proteins(self, sentence, until=float("inf")):
        corrections = (self.correction_of(sentence, side, until) for side in (0, 1))
        return [one.protein if one else sentence.found[n] for n, one in enumerate(corrections)]

    def pair(self, sentence):
        """None if it is set aside."""
        pair = frozenset(self.proteins(sentence))
        return pair if len(pair - {None}) == 2 else None

    def relations(self):
        relations = defaultdict(list)
        for sentence in filter(self.pair, self.sentences):
            relations[self.pair(sentence)].append(sentence)
        return relations

    def standing(self, sentence):
        return [vote for vote in self.votes if sentence in vote.shown]

    def counts(self, vote, sentence):
        later = [one for one in self.standing(sentence) if one.when >= vote.when]
        doubts = any(one.user == vote.user and one.doubts_protein for one in later)
        now, holds = self.proteins(sentence), []
        for side, shown in enumerate(vote.shown[sentence]):
            then, judged = self.proteins(sentence, vote.when)[side], shown
            if self.correction_of(sentence, side, vote.when):
                judged = then if gains_identifier(shown, then) else shown
            elif sentence.was.get(side) == shown:
                judged = then
            for one in self.corrections:
                if one.when > vote.when and self.correction_of(sentence, side, one.when) is one:
                    is_own = one.user == vote.user and not vote.is_whole
                    if one.protein and not doubts:
                        judged = (
                            one.protein
                            if is_own or gains_identifier(judged, one.protein)
                            else judged
                        )
            holds.append(now[side] in (shown, judged))
        return all(holds) or set(now) == set(vote.shown[sentence])

    def counting(self, sentence):
        votes = self.standing(sentence) if self.pair(sentence) else []
        return [vote for vote in votes if self.counts(vote, sentence)]

    def needs_second(self, vote):
        return bool(self.period) and vote.period == self.period

    def voices(self, sentence):
        votes = self.counting(sentence)
        own = [vote for vote in votes if not vote.is_whole]
        latest = {vote.user: vote for vote in own}
        verdicts = {user: vote for user, vote in latest.items() if vote.verdict != "unsure"}
        if not verdicts:
            return []
        rulings = [vote for vote in votes if vote.is_ruling and vote.when >= own[0].when]
        whole = {vote.user: vote for vote in votes if vote.is_whole and vote.period}
        return rulings[-1:] or list((whole | verdicts).values())

    def state(self, sentence):
        voices = self.voices(sentence)
        if len({vote.verdict for vote in voices}) > 1:
            return "disputed"
        if len(voices) == 1 and self.needs_second(voices[0]):
            return "voted once"
        return voices[0].verdict if voices else ""

    def is_ruled(self, sentence):
        return any(vote.is_ruling for vote in self.voices(sentence))

    def is_rejected_unread(self, sentence):
        whole = [vote for vote in self.counting(sentence) if vote.is_whole]
        return len({vote.user for vote in whole}) > 1 or not all(map(self.needs_second, whole))

    def status(self, sentences):
        states = {one: self.state(one) for one in sentences}
        standing = [one for one in sentences if one.pmid not in self.retracted]
        asserted = [one for one in standing if one.claim == "asserted"]
        unread = [
            one
            for one in asserted
            if states[one] == "voted once" or not (states[one] or self.is_rejected_unread(one))
        ]
        if any(states[one] == "accepted" for one in standing):
            return "accepted"
        if "disputed" in states.values():
            return "disputed"
        if any(not one.is_likely for one in unread):
            return "open"
        is_only_likely = all(one.is_likely for one in asserted)
        if any(is_only_likely or states[one] for one in unread):
            return "likely"
        if "voted once" in states.values():
            return "unsupported"
        if "accepted" in states.values():
            return "accepted"
        is_rejected = "rejected" in states.values() or any(map(self.is_rejected_unread, sentences))
        return "rejected" if is_rejected else "unsupported"

    def pairs_in(self, pmid):
        def state(sentences):
            states = {
                one: self.state(one) or "rejected" * self.is_rejected_unread(one)
                for one in sentences
            }
            is_open = any(
                said == "voted once" or (not said and one.claim == "asserted")
                for one, said in states.items()
            )
            found = {*states.values(), "open" * is_open, "unsupported"}
            return next(
                one
                for one in ("accepted", "disputed", "open", "rejected", "unsupported")
                if one in found
            )

        own = {
            pair: [s for s in sentences if s.pmid == pmid]
            for pair, sentences in self.relations().items()
        }
        return {pair: state(sentences) for pair, sentences in own.items() if sentences}

    def method(self, sentence):
        accepts = []
        for vote in (one for one in self.counting(sentence) if not one.is_whole):
            if vote.verdict == "accepted":
                accepts.append(vote)
            else:
                accepts = [one for one in accepts if one.user != vote.user]
        deciding = [vote for vote in accepts if vote.is_ruling] or accepts
        return ["", *(vote.method for vote in deciding if vote.method)][-1]

    def exported(self, *, with_retracted):
        return {
            (self.pair(one), one.pmid, one.text, self.method(one))
            for one in self.sentences
            if self.state(one) == "accepted" and (with_retracted or one.pmid not in self.retracted)
        }

    def precision(self):
        """Accepted and rejected relations, and the same of sentences."""
        relations, sentences = Counter(), Counter()
        for own in self.relations().values():
            proposed = [s for s in own if s.claim == "asserted" and not (s.is_likely or s.added)]
            relations[self.status(own)] += bool(proposed)
            sentences.update(map(self.state, proposed))
        return [(one["accepted"], one["rejected"]) for one in (relations, sentences)]

    def agreement(self):
        pairs = [one.blind_pair for one in self.sentences if self.pair(one) and not one.added]
        accepts = [pair.count("accepted") for pair in pairs if pair]
        return tuple(accepts.count(number) for number in range(3))

    def hidden(self):
        """The sentences whose votes nobody else has been shown."""
        undecided = [one for one in self.sentences if self.state(one) in ("", "voted once")]
        return [one for one in undecided if not self.is_rejected_unread(one)]

    def note_blind_pairs(self, hidden_before):
        for sentence in hidden_before:
            voices = self.voices(sentence)
            if len(voices) == 2 and all(map(self.needs_second, voices)):
                sentence.blind_pair = sentence.blind_pair or tuple(one.verdict for one in voices)

    def extract(self, pmid, findings, read):
        """`read` has the key that the pipeline now gives to each spelling."""
        own = [one for one in self.sentences if one.pmid == pmid]
        for sentence in (one for one in own if self.standing(one) and not one.added):
            for side, name in enumerate(sentence.names):
                unidentified = sentence.was.get(side, sentence.found[side])
                is_seen = side in sentence.was and any(
                    sentence.found[side] in vote.shown[sentence] for vote in self.standing(sentence)
                )
                is_free = not is_seen and not self.correction_of(sentence, side)
                if is_free and name in read and unidentified.startswith("name:"):
                    sentence.found[side], sentence.was[side] = read[name], unidentified
                    if read[name] == unidentified:
                        del sentence.was[side]
        new = {(one.text, one.names): one for one in findings}
        for sentence in own:
            again = new.pop((sentence.text, sentence.names), None)
            if not self.standing(sentence):
                self.sentences.remove(sentence)
                if again:
                    again.blind_pair = sentence.blind_pair
                    self.sentences.append(again)
        self.sentences += new.values()
