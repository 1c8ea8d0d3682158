"""Makes one paper of several that are the same work. Every vote is kept."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import F, QuerySet

from curation.derived.relation_status import lock_relations, settle
from curation.evidence.relations import lock_corrections, recount, refile
from curation.models.papers import Abstract, Paper
from curation.models.proteins import Correction, OrganismChoice
from curation.models.relations import CURATOR, CURRENT, Evidence
from curation.models.votes import FullReading, Vote, VotedSentence
from extraction.text.folding import folded, folded_abstract


def merge_papers(absorbed: Mapping[Paper, list[Paper]]) -> None:
    """Each paper takes in its list. Call inside a transaction."""
    if not absorbed:
        return
    every = [*absorbed, *(paper for others in absorbed.values() for paper in others)]
    # Waits for a worker that is extracting them.
    list(Abstract.objects.filter(paper__in=every).order_by("id").select_for_update().only("id"))
    lock_corrections(to_change=True)
    for paper, others in absorbed.items():
        for model in (Abstract, Evidence, Correction, OrganismChoice, Vote):
            model.objects.filter(paper__in=others).update(paper=paper)
        if any(other.is_retracted for other in others):
            Paper.objects.filter(id=paper.id).update(is_retracted=True)
        _keep_curation(paper, others)
        Paper.objects.filter(id__in=[other.id for other in others]).delete()
    evidence = Evidence.objects.filter(CURRENT, paper__in=absorbed)
    refile(evidence)  # each paper's corrections now hold for the other's sentences too
    join_repeated_sentences(evidence)


def join_repeated_sentences(evidence: QuerySet[Evidence]) -> None:
    """A sentence that stands in two copies of a paper keeps one row, with the votes of both."""
    relations = lock_relations(set(evidence.values_list("relation", flat=True)))
    alike = defaultdict(list)
    for row in evidence.prefetch_related("abstract").defer("graph").order_by("id"):
        alike[row.paper_id, row.relation_id, row.is_active, folded(row.sentence)].append(row)
    joined = []
    for rows in alike.values():
        if len({row.abstract_id for row in rows}) > 1:
            kept, *repeats = sorted(rows, key=_worth_keeping, reverse=True)
            for repeat in repeats:
                _hand_over(repeat, kept)
            joined += [row.id for row in rows]
    recount(VotedSentence.objects.filter(evidence__in=joined))
    settle(relations, joined)


def _worth_keeping(row: Evidence) -> tuple[bool, ...]:
    is_identified_since = bool(row.a_was_id or row.b_was_id)  # its votes lean on that record
    return is_identified_since, row.tier != CURATOR, row.abstract.state != Abstract.State.REPLACED


def _hand_over(repeat: Evidence, kept: Evidence) -> None:
    for vote in repeat.votes.all():
        if vote.kind:  # its agent is an offset into the other text
            starts = {repeat.a_start: kept.a_start, repeat.b_start: kept.b_start}
            vote.kind["agent_start"] = starts.get(vote.kind["agent_start"])
        vote.evidence = kept
        vote.save(update_fields=["evidence", "kind"])
    repeat.voted.filter(vote__in=kept.voted.values("vote")).delete()
    repeat.voted.update(evidence=kept)
    Correction.objects.filter(evidence=repeat).update(evidence=kept)
    Evidence.objects.filter(id=kept.id, blind_accepts=None).update(
        blind_accepts=repeat.blind_accepts
    )
    Evidence.objects.filter(id=repeat.id).update(is_active=False, is_set_aside=False)


def _keep_curation(paper: Paper, others: list[Paper]) -> None:
    """The names marked in any of them, and the latest word on their progress."""
    every = Paper.objects.filter(id__in=[one.id for one in (paper, *others)])
    names = {name for marked in every.values_list("marked_names", flat=True) for name in marked}
    begun = every.exclude(progress=Paper.Progress.TO_DO).values(
        "progress", "curator", "changed", "first_curator"
    )
    latest = begun.order_by(F("changed").desc(nulls_last=True)).first()
    every.filter(id=paper.id).update(marked_names=sorted(names), **dict(latest or {}))


def keep_full_readings(papers: list[Paper]) -> None:
    """Having read one copy in full is having read another that says the same."""
    readings = FullReading.objects.filter(
        abstract__paper__in=papers, abstract__state=Abstract.State.REPLACED
    )
    for reading in readings.select_related("abstract"):
        read = reading.abstract
        standing = Abstract.objects.filter(paper=read.paper_id).exclude(state=read.state).first()
        if standing and folded_abstract(read.body) == folded_abstract(standing.body):
            includes_body = reading.includes_body and read.full_text == standing.full_text
            said = {"user_id": reading.user_id, "includes_body": includes_body}
            FullReading.objects.get_or_create(abstract=standing, defaults=said)
