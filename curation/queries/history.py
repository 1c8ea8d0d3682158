"""The votes that a reader may see. A blind vote stays hidden until its question is decided."""

from collections import defaultdict

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q

from curation.models.proteins import Correction
from curation.models.relations import WITHOUT_VERDICT, Evidence, Pending, Relation
from curation.models.teams import BlindVoting
from curation.models.votes import Vote
from curation.queries.precompiled import Given, Precompiled, among

MOST_LISTED = 200
_UNDECIDED = (Q(evidence__verdict="") & ~Q(evidence__pending=Pending.DISPUTED)) | Q(
    evidence=None, relation__status__in=WITHOUT_VERDICT
)
_IS_BLIND = Q(Exists(BlindVoting.objects.filter(since__lte=OuterRef("created"))), is_blind=True)
_VISIBLE = Vote.objects.exclude(_UNDECIDED & _IS_BLIND & ~Q(user=Given("reader")))

_ON_SENTENCES = Vote.objects.filter(evidence__relation=Given("relation")).values("id")
_ON_WHOLE = Vote.objects.filter(relation=Given("relation"), evidence=None).values("id")
_HISTORY = Precompiled(
    _VISIBLE.filter(id__in=_ON_SENTENCES.union(_ON_WHOLE, all=True))
    .select_related("user", "evidence__abstract", "undoes")
    .defer("evidence__graph")
    .order_by("-id")[:MOST_LISTED]
)
_STANDING = Precompiled(
    _VISIBLE.standing().filter(among("evidence", "sentences")).select_related("user").reverse()
)
_OWN_VOTE = Precompiled(
    Vote.objects.standing().filter(evidence=Given("sentence"), user=Given("user"))[:1]
)
_LAST_VOTE = Precompiled(
    Vote.objects.standing()
    .filter(user=Given("user"))
    .annotate(a=F("relation__a__symbol"), b=F("relation__b__symbol"))[:1]
)
_LAST_CORRECTION = Precompiled(
    Correction.objects.filter(user=Given("user"), undone_by=None).order_by("-id")[:1]
)


def history_of(relation: Relation, reader: User) -> list[Vote]:
    """Newest first, undos included."""
    return _HISTORY.all(relation=relation.id, reader=reader.id)


def latest_votes(sentences: list[Evidence], reader: User) -> dict[int | None, list[Vote]]:
    """For each sentence, every curator's current vote."""
    voted = [sentence.id for sentence in sentences if sentence.verdict or sentence.pending]
    votes = _STANDING.all(sentences=voted, reader=reader.id) if voted else []
    by_sentence: dict[int | None, list[Vote]] = defaultdict(list)
    for vote in {(vote.evidence_id, vote.user_id): vote for vote in votes}.values():
        by_sentence[vote.evidence_id].append(vote)
    return by_sentence


def own_vote(user: User, sentence: Evidence) -> Vote | None:
    return _OWN_VOTE.first(sentence=sentence.id, user=user.id)


def last_action(user: User) -> Vote | Correction | None:
    """What Undo would take back. A vote comes with the symbols `a` and `b` of its relation."""
    latest = _LAST_VOTE.all(user=user.id), _LAST_CORRECTION.all(user=user.id)
    actions: list[Vote | Correction] = [*latest[0], *latest[1]]
    return max(actions, key=lambda action: action.created, default=None)
