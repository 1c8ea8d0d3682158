from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.db import connection

from curation.actions.tier_choice import choose_tiers
from curation.actions.votes import Extras, reject_relation, undo, vote_on_evidence
from curation.actions.voting_policy import require_two_votes
from curation.exports.csv import relations_as_csv
from curation.exports.selection import Selection
from curation.models.relations import Evidence, Relation, Verdict
from curation.models.votes import Vote
from curation.queries.agreement import Agreement
from curation.queries.history import history_of
from curation.queries.precision import by_minimum, vote_totals
from curation.review.assignments import hand_out
from curation.review.queue import Queue, listed
from curation.review.sentences import sentences_of
from extraction.counts import Counts
from extraction.errors import UserError

ACCEPTED, REJECTED, UNSURE = Verdict


@pytest.fixture
def other(db):
    return User.objects.create_user("other")


@pytest.fixture
def sentences(imported):
    imported("GRB2 binds SOS1.", "SOS1 binds GRB2.")
    require_two_votes(True)
    return list(Evidence.objects.order_by("id"))


def pair():
    return Relation.objects.get()


def is_queued_for(user):
    return bool(Queue(user.id).page())


def is_exported():
    return "GRB2" in "".join(relations_as_csv(Selection().sentences()))


def reject_all(user, **options):
    reject_relation(user, pair().id, pair().newest, **options)


def test_the_second_curator_gets_the_same_sentence_without_the_first_vote(sentences, user, other):
    vote_on_evidence(user, sentences[1], ACCEPTED, Extras(note="Plain enough."))
    assert (is_queued_for(user), is_queued_for(other), is_exported()) == (False, True, False)
    assert (len(history_of(pair(), user)), history_of(pair(), other)) == (1, [])
    assert sentences_of(pair(), other)[0] == sentences[1]
    vote_on_evidence(other, sentences[1], ACCEPTED)
    assert (pair().status, len(history_of(pair(), other)), is_exported()) == ("accepted", 2, True)


def test_one_curator_cannot_second_themselves(sentences, user):
    for note in ("once", "twice"):
        vote_on_evidence(user, sentences[0], ACCEPTED, Extras(note=note))
    assert pair().status == "open"


def test_accepting_different_sentences_leaves_nobody_stuck(sentences, user, other):
    vote_on_evidence(user, sentences[0], ACCEPTED)
    vote_on_evidence(other, sentences[1], ACCEPTED)
    assert (pair().status, is_queued_for(user), is_queued_for(other)) == ("open", True, True)


@pytest.mark.parametrize("are_two_required", [True, False])
def test_a_disagreement_waits_for_a_ruling(sentences, user, other, admin_user, are_two_required):
    require_two_votes(are_two_required)
    vote_on_evidence(user, sentences[0], ACCEPTED)
    vote_on_evidence(other, sentences[0], REJECTED, as_ruling=True)
    assert (listed(Queue(user.id, "disputed").page()), is_exported()) == ([pair()], False)
    vote_on_evidence(admin_user, sentences[0], ACCEPTED, as_ruling=True)
    assert is_exported()
    with pytest.raises(UserError, match="ruled"):
        vote_on_evidence(other, sentences[0], REJECTED)
    undo(admin_user, Vote.objects.standing().first())
    assert pair().status == "disputed"


def test_rejecting_the_relation_takes_two_and_seconds_single_rejections(sentences, user, other):
    reject_all(user)
    assert (pair().status, is_queued_for(user), history_of(pair(), other)) == ("open", False, [])
    reject_all(other)
    assert (pair().status, Evidence.objects.exclude(verdict="").count()) == ("rejected", 0)
    undo(other, Vote.objects.standing().first())
    for sentence in sentences:
        vote_on_evidence(other, sentence, REJECTED)
    assert pair().status == "rejected"


def test_rejecting_the_relation_disputes_an_acceptance(sentences, user, other, admin_user):
    vote_on_evidence(user, sentences[0], ACCEPTED)
    with pytest.raises(UserError, match="You have accepted"):
        reject_all(user)
    reject_all(other)
    assert pair().status == "disputed"
    reject_all(admin_user, as_ruling=True)
    assert (pair().status, pair().has_dispute) == ("rejected", False)
    assert Agreement.from_totals(vote_totals(samples=False)) == (0, 1, 0)


def test_switching_unsettles_nothing_and_loses_no_half_vote(sentences, user, work):
    vote_on_evidence(user, sentences[0], ACCEPTED)
    choose_tiers(user, [])
    work()
    require_two_votes(False)
    assert pair().status == "accepted"
    require_two_votes(True)
    vote_on_evidence(user, sentences[1], REJECTED)
    assert pair().status == "accepted"


def test_unsure_leaves_a_relation_to_others(sentences, user, other):
    require_two_votes(False)
    for sentence in sentences:
        assert sentences_of(pair(), user)[0] == sentence
        vote_on_evidence(user, sentence, UNSURE)
    assert (is_queued_for(user), is_queued_for(other)) == (False, True)
    assert (listed(Queue(user.id, "waiting").page()), vote_totals(samples=False)) == ([pair()], {})


def test_alpha_is_that_of_krippendorffs_example_with_two_observers():
    assert Agreement(5, 4, 1).alpha == pytest.approx(0.095, abs=0.0005)
    assert (Agreement(3, 0, 3).alpha, Agreement(0, 0, 3).alpha) == (1, None)


@pytest.mark.django_db(transaction=True)
def test_twenty_curators_during_an_import_lose_no_vote(imported):
    def texts(cells):
        return [f"GRB2 binds SMAD{n} in {cells} cells. SMAD{n} binds SOS1." for n in (2, 3, 4)]

    imported(*texts("some"))
    require_two_votes(True)
    sentences, relations = list(Evidence.objects.all()), list(Relation.objects.all())
    curators = [User.objects.create_user(f"curator{number}") for number in range(20)]

    def act(curator):
        try:
            if not curator:
                return [imported(*texts(f"{number} other")) for number in range(3)]
            for sentence in sentences[:: 1 if curator.id % 2 else -1]:
                vote_on_evidence(curator, Evidence.objects.get(id=sentence.id), ACCEPTED)
                hand_out(curator, [relation.id for relation in relations])
        finally:
            connection.close()

    with ThreadPoolExecutor(21) as pool:
        list(pool.map(act, [None, *curators]))
    assert (Vote.objects.count(), Evidence.objects.count()) == (120, 24)
    assert by_minimum(vote_totals(samples=False))[4] == (Counts(6, 0), Counts(6, 0))
