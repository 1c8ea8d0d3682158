"""Random work by three users, checked against a plain reference after every step.

PPI_TEST_SEQUENCES=3000 runs that many fresh sequences in place of the few seeded ones.
"""

import csv
import io
import json
import os
from contextlib import ExitStack, contextmanager, nullcontext, suppress

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from curation.actions import votes
from curation.actions.additions import Named, add_interaction
from curation.actions.corrections import correct, set_organism, undo_correction, undo_organism
from curation.actions.gene_tables import load_gene_table, remove_gene_table
from curation.actions.imports import start_import
from curation.actions.papers import finish
from curation.actions.tier_choice import choose_tiers
from curation.actions.voting_policy import require_two_votes
from curation.exports.csv import sentences_as_csv
from curation.exports.selection import Selection
from curation.jobs.gene_tables import load_next_gene_table
from curation.jobs.installed_pipeline import installed_pipeline
from curation.jobs.schedule import do_some_work
from curation.models.experiments import FIELDS
from curation.models.papers import Abstract, Paper
from curation.models.proteins import Correction
from curation.models.relations import CURRENT, VOTED_ONCE, Evidence, Relation
from curation.models.votes import Vote
from curation.queries.agreement import Agreement
from curation.queries.places import occurrences
from curation.queries.precision import by_minimum, vote_totals
from curation.queries.proteins import current_lexicon
from curation.queries.tier_choice import current_choice
from curation.review.paper_pairs import pairs_of
from curation.review.queue import Queue
from extraction.errors import UserError
from extraction.proteins.identity import name_key, unidentified
from extraction.proteins.organisms import HUMAN, MOUSE, YEAST
from extraction.readers.record import Record
from extraction.tiers.catalogue import LIKELY
from tests.curation.judgements import reference

FAR = "SOS1 was found together with p150 in the same particles."
MISSED = "Without SOS1, there is less p150."
# Each paper's text, and what a revision makes of it.
PAPERS = {
    1: (f"SOS1 binds p150. SOS1 may bind p150. {MISSED}", f"SOS1 binds p150. {FAR} {MISSED}"),
    2: (f"In these cells, SOS1 binds p150. {MISSED}", f"SOS1 binds GRB2. {MISSED}"),
    3: (f"SOS1 binds PIK3R1. {FAR}", "Here SOS1 binds PIK3R1."),
    4: (
        "In budding yeast, Rad98 binds Mcm99. Mcm99 binds Rad98.",
        "In budding yeast, Rad98 binds Mcm99. That is all.",
    ),
}
TABLE = b"symbol,ncbi_gene\nRAD98,900001\nMCM99,900002"
GRB2, PIK3R1, SOS1 = "HGNC:4566", "HGNC:8979", "HGNC:11187"

METHODS = {"first": "MI:0018", "second": "MI:0019", "admin": "MI:0096"}

users = st.sampled_from(["first", "second", "admin"])
picks, flags, pmids = st.integers(0, 11), st.booleans(), st.sampled_from(list(PAPERS))


def refused_if(condition):
    return pytest.raises(UserError) if condition else nullcontext()


def keys(relation):
    return frozenset((relation.a.key, relation.b.key))


class Team(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undoing = ExitStack()
        self.undoing.enter_context(transaction.atomic())
        self.users = {user.username: user for user in User.objects.all()}
        self.expected, self.texts = reference.Reference(), {}

    def teardown(self):
        transaction.set_rollback(True)
        self.undoing.close()

    @initialize(are_two_required=flags)
    def begin(self, are_two_required):
        self.texts = {pmid: first for pmid, (first, _) in PAPERS.items()}
        self.extracted(*PAPERS)
        self.require(are_two_required)

    @rule(are_two_required=flags)
    def require(self, are_two_required):
        require_two_votes(are_two_required)
        self.expected.period = are_two_required and (self.expected.period or reference.clock())

    @rule(user=users, pick=picks, key=st.sampled_from("aamrrws"))
    def vote(self, user, pick, key):
        if not (sentence := self.picked(pick)):
            return
        expected, verdict = (
            self.expected,
            {"a": "accepted", "m": "accepted", "s": "unsure"}.get(key, "rejected"),
        )
        is_ruled = expected.is_ruled(sentence)
        is_contested = is_ruled or expected.state(sentence) == "disputed"
        is_ruling = is_contested and user == "admin" and verdict != "unsure"
        method = METHODS[user] if key == "m" else ""
        experiments = [dict.fromkeys(FIELDS, "") | {"method": method}] if method else []
        extras = votes.Extras("wrong protein" * (key == "w"), "", None, experiments, key == "m")
        with (
            refused_if(is_ruled and not is_ruling),
            self.casting(
                user,
                verdict,
                [sentence],
                is_ruling=is_ruling,
                doubts_protein=key == "w",
                method=method,
            ),
        ):
            row = self.row(sentence)
            votes.vote_on_evidence(
                self.users[user], row, verdict, extras, override=True, as_ruling=True
            )

    @rule(pick=picks, keys=st.sampled_from(["aa", "ar", "rr", "aw"]), ruling=st.sampled_from(" ar"))
    def vote_in_turn(self, pick, keys, ruling):
        for user, key in zip(("first", "second", "admin"), keys + ruling.strip(), strict=False):
            self.vote(user, pick, key)

    @rule(user=users, pick=picks, in_paper=flags)
    def reject_relation(self, user, pick, in_paper):
        if not (sentence := self.picked(pick)):
            return
        expected, relation = self.expected, self.row(sentence).relation
        sentences = expected.relations()[expected.pair(sentence)]
        is_accepted = expected.status(sentences) == "accepted"
        if in_paper:
            sentences = [one for one in sentences if one.pmid == sentence.pmid]
            is_accepted = "accepted" in map(expected.state, sentences)
        newest, paper = max(self.row(one).id for one in sentences), self.row(sentence).paper_id
        is_ruling = user == "admin" and "disputed" in map(expected.state, sentences)
        has_accepted = any(
            (vote.user, vote.verdict) == (user, "accepted")
            for one in sentences
            if expected.state(one) in ("voted once", "disputed")
            for vote in expected.voices(one)
        )
        with (
            refused_if(is_accepted or (has_accepted and not is_ruling)),
            self.casting(user, "rejected", sentences, is_whole=True, is_ruling=is_ruling),
        ):
            votes.reject_relation(
                self.users[user],
                relation.id,
                newest,
                as_ruling=True,
                paper_id=paper if in_paper else None,
            )

    @rule(
        user=users,
        pick=picks,
        side=st.sampled_from([1, 1, 0]),
        key=st.sampled_from([GRB2, PIK3R1, PIK3R1, SOS1, None, "unidentified"]),
        everywhere=flags,
    )
    def correct(self, user, pick, side, key, everywhere):
        if not (sentence := self.picked(pick)):
            return
        row, name = self.row(sentence), sentence.names[side]
        protein = (
            unidentified(name) if key == "unidentified" else current_lexicon().protein(key or "")
        )
        said = (user, sentence.pmid, name, sentence.taxon, protein and protein.key, everywhere)
        new, known = reference.Correction(0, *said), {one.id for one in self.expected.corrections}
        with self.correcting(user, [*self.expected.corrections, new]):
            letter = "a" if row.a_spelling == name else "b"
            made = correct(self.users[user], row, letter, protein, everywhere=everywhere)
            new.id = made.id
        if new.id in known:  # a repeat
            self.expected.corrections.remove(new)

    @rule(user=users, pick=picks)
    def undo_any_correction(self, user, pick):
        if corrections := self.expected.corrections:
            undone = corrections[pick % len(corrections)]
            with self.correcting(user, [one for one in corrections if one is not undone]):
                undo_correction(self.users[user], Correction.objects.get(id=undone.id))

    @rule(user=users, pmid=st.sampled_from([1, 2, 3]), is_mouse=flags)
    def set_organism_and_undo(self, user, pmid, is_mouse):
        """The invariants then check that it has left no trace."""
        with suppress(UserError):  # of a ruled sentence
            choice = set_organism(
                self.users[user], Paper.objects.get(pmid=pmid), MOUSE if is_mouse else HUMAN
            )
            undo_organism(self.users[user], choice)

    @rule(user=users, pmid=pmids, is_relevant=flags)
    def finish_paper(self, user, pmid, is_relevant):
        finish(self.users[user], Paper.objects.get(pmid=pmid), is_relevant=is_relevant)
        expected = self.expected
        undecided = [
            one
            for one in expected.sentences
            if one.pmid == pmid and expected.state(one) in ("", "voted once")
        ]
        is_left = any(vote.user == user for one in undecided for vote in expected.counting(one))
        allowed = {"done" if is_relevant else "irrelevant", "second" * is_left}
        assert Paper.objects.get(pmid=pmid).progress in allowed

    @rule(user=users)
    def undo_vote(self, user):
        expected = self.expected
        if own := [vote for vote in expected.votes if vote.user == user]:
            hidden = expected.hidden()
            votes.undo(self.users[user], Vote.objects.get(id=own[-1].id))
            expected.votes.remove(own[-1])
            for sentence in [one for one in expected.sentences if one.added]:
                if all(vote.is_whole for vote in expected.standing(sentence)):
                    expected.sentences.remove(sentence)
            expected.note_blind_pairs(hidden)

    @rule(user=users, pmid=st.sampled_from([1, 2]), key=st.sampled_from([GRB2, PIK3R1]))
    def add(self, user, pmid, key):
        if any(one.pmid == pmid and one.added for one in self.expected.sentences):
            return
        abstract, lexicon = (
            Abstract.objects.filter(paper__pmid=pmid).latest("id"),
            current_lexicon(),
        )
        sentence = reference.Sentence(
            pmid, MISSED, ("sos1", "p150"), [SOS1, key], HUMAN.taxon, added=reference.clock()
        )
        self.expected.sentences.append(sentence)
        names = {"SOS1": SOS1, "p150": key}
        pair = [
            Named(occurrences(name, abstract.text)[-1], lexicon.protein(names[name]))
            for name in names
        ]
        with self.casting(user, "accepted", [sentence]):
            add_interaction(self.users[user], abstract, pair)

    @rule(with_likely=flags)
    def extract_again(self, with_likely):
        choose_tiers(self.users["admin"], [LIKELY] * with_likely)
        self.extracted(*PAPERS)

    @rule(is_loaded=flags)
    def change_gene_table(self, is_loaded):
        if is_loaded:
            load_gene_table(self.users["admin"], io.BytesIO(TABLE), YEAST, replace=True)
            load_next_gene_table()
        elif not remove_gene_table(self.users["admin"], YEAST.taxon):
            return
        self.extracted(*PAPERS)

    @rule(pmid=pmids)
    def revise(self, pmid):
        if self.texts[pmid] != PAPERS[pmid][1]:
            self.texts[pmid] = PAPERS[pmid][1]
            upload({"pmid": pmid, "abstract": self.texts[pmid]})
            self.extracted(pmid)

    @rule(pmid=pmids)
    def retract(self, pmid):
        upload({"pmid": pmid, "abstract": self.texts[pmid], "retracted": True})
        self.extracted()
        self.expected.retracted.add(pmid)

    @invariant()
    def relations_and_sentences(self):
        expected, relations = self.expected, Relation.objects.select_related("a", "b")
        assert {keys(one): one.status for one in relations.exclude(status="withdrawn")} == {
            pair: expected.status(sentences) for pair, sentences in expected.relations().items()
        }
        rows = Evidence.objects.filter(is_active=True).select_related(
            "paper", "abstract", "relation__a", "relation__b"
        )
        assert sorted(
            (
                row.paper.pmid,
                row.sentence,
                sorted(keys(row.relation)),
                "voted once" if row.pending in VOTED_ONCE else row.verdict or row.pending,
                row.is_ruled,
            )
            for row in rows
        ) == sorted(
            (
                one.pmid,
                one.text,
                sorted(expected.pair(one)),
                expected.state(one)
                or "unsure" * any(not v.is_whole for v in expected.counting(one)),
                expected.is_ruled(one),
            )
            for one in filter(expected.pair, expected.sentences)
        )

    @invariant()
    def a_first_vote_is_put_to_whoever_has_not_voted(self):
        expected = self.expected
        for pair, sentences in expected.relations().items():
            waiting = [one for one in sentences if expected.state(one) == "voted once"]
            if waiting and (status := expected.status(sentences)) not in ("accepted", "disputed"):
                for user in self.users.keys() - {v.user for v in expected.counting(waiting[0])}:
                    ids = [place.id for place in Queue(self.users[user].id, status).page()]
                    assert pair in map(keys, Relation.objects.filter(id__in=ids))

    @invariant()
    def each_paper_asks_about_its_own_pairs(self):
        for paper in Paper.objects.filter(pmid__in=(1, 2)):
            pairs = pairs_of(paper, self.users["first"])
            states = {keys(one.relation): one.state.replace("waiting", "open") for one in pairs}
            assert states == self.expected.pairs_in(paper.pmid)

    @invariant()
    def exports(self):
        for retracted in ("exclude", "include")[: 1 + bool(self.expected.retracted)]:
            lines = "".join(sentences_as_csv(Selection(retracted=retracted).sentences()))
            assert {
                (
                    frozenset((row["key_a"], row["key_b"])),
                    int(row["pmid"]),
                    row["sentence"],
                    row["methods"][:7],
                )
                for row in csv.DictReader(io.StringIO(lines))
            } == self.expected.exported(with_retracted=retracted == "include")

    @invariant()
    def figures(self):
        totals = vote_totals(samples=False)
        overall = [(counts.right, counts.wrong) for counts in by_minimum(totals)[1]]
        assert overall == self.expected.precision()
        assert Agreement.from_totals(totals) == self.expected.agreement()

    def picked(self, pick):
        shown = sorted(
            filter(self.expected.pair, self.expected.sentences), key=lambda s: (s.pmid, s.text)
        )
        return shown[pick % len(shown)] if shown else None

    def row(self, sentence):
        rows = Evidence.objects.filter(CURRENT, paper__pmid=sentence.pmid)
        (row,) = (one for one in rows.select_related("abstract") if one.sentence == sentence.text)
        return row

    @contextmanager
    def casting(self, user, verdict, sentences, **flags):
        expected, before = self.expected, Vote.objects.count()
        shown, hidden = {one: expected.proteins(one) for one in sentences}, expected.hidden()
        yield
        if Vote.objects.count() > before:  # or it was a repeat
            period = 0 if flags.get("is_ruling") else expected.period
            number = Vote.objects.latest("id").id
            expected.votes.append(reference.Vote(number, user, verdict, shown, period, **flags))
            expected.note_blind_pairs(hidden)

    @contextmanager
    def correcting(self, user, corrections):
        expected, earlier = self.expected, self.expected.corrections
        ruled = [
            one
            for one in expected.sentences
            if any(vote.is_ruling for vote in expected.standing(one))
            and not all(vote.is_whole for vote in expected.standing(one))
        ]
        before, hidden = (
            [expected.pair(one) and expected.proteins(one) for one in ruled],
            expected.hidden(),
        )
        expected.corrections = corrections
        after = [expected.pair(one) and expected.proteins(one) for one in ruled]
        if is_refused := user != "admin" and before != after:
            expected.corrections = earlier
        with refused_if(is_refused):
            yield
        expected.note_blind_pairs(hidden)

    def extracted(self, *pmids):
        """Lets the workers finish, and tells the reference what the pipeline finds."""
        while do_some_work():
            pass
        tiers, records = current_choice().tiers, [Record(abstract=self.texts[n]) for n in pmids]
        results = installed_pipeline(tiers).extract(records, tiers) if pmids else []
        for pmid, result in zip(pmids, results, strict=True):
            findings = [
                reference.Sentence(
                    pmid,
                    one.sentence.of(result.record.text),
                    tuple(name_key(result.mentions[n].name) for n in (one.a, one.b)),
                    [result.mentions[n].protein.key for n in (one.a, one.b)],
                    result.mentions[one.a].protein.taxon,
                    one.finding.claim,
                    one.finding.is_likely,
                )
                for one in result.evidence
            ]
            read = {name_key(one.name): one.protein.key for one in result.mentions}
            self.expected.extract(pmid, findings, read)


def upload(*records):
    lines = "\n".join(map(json.dumps, records))
    start_import("papers.jsonl", io.BytesIO(lines.encode()), user=None)


def test_any_sequence_of_actions_ends_as_the_reference_says(work):
    for name in ("first", "second", "admin"):
        User.objects.create(username=name, is_superuser=name == "admin")
    upload(*({"pmid": pmid, "abstract": first} for pmid, (first, _) in PAPERS.items()))
    work()
    assert Evidence.objects.filter(tier=LIKELY).exists()
    assert Evidence.objects.filter(relation__a__taxon=YEAST.taxon).count() == 2
    many = int(os.environ.get("PPI_TEST_SEQUENCES", 0))
    run_state_machine_as_test(
        Team,
        settings=settings(
            max_examples=many or 12,
            derandomize=not many,
            stateful_step_count=25,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate],  # shrinking a sequence takes many minutes
        ),
    )
