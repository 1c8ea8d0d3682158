"""What migrations leave to be derived, since they must not depend on today's code.

Each step commits by batches, so an interrupted upgrade goes on where it stopped.
"""

from django.db import connection, transaction

from curation.actions.gene_tables import bring_proteins_up_to_date
from curation.derived.relation_status import lock_relations, settle
from curation.evidence.identifiers import identify_chosen_names
from curation.evidence.relations import lock_corrections, recount
from curation.models.gene_tables import GeneTable
from curation.models.papers import Abstract, Paper, pmid_key
from curation.models.proteins import Correction
from curation.models.relations import CURRENT, Evidence, Relation
from curation.models.tier_choice import TierChoice
from curation.models.votes import VotedSentence
from curation.papers.merging import join_repeated_sentences
from curation.papers.retractions import mark_retracted
from curation.papers.works import Works, load_works
from curation.queries.proteins import current_lexicon
from extraction.batching import in_batches
from extraction.proteins.identity import name_key
from extraction.proteins.organisms import HUMAN, MOUSE, RAT
from extraction.readers import kinds

_SPELL = """
    WITH spelt AS (SELECT * FROM unnest(%s::text[], %s::text[]) AS s(name, key))
    UPDATE curation_evidence SET a_spelling = a.key, b_spelling = b.key
    FROM spelt a, spelt b WHERE a_spelling = '' AND a.name = a_name AND b.name = b_name
"""


def finish_upgrade() -> None:
    _spell_names()
    relations = Relation.objects.filter(is_stale=True).order_by("id")
    for ids in in_batches(list(relations.values_list("id", flat=True)), 500):
        _settle_again(ids)
    for is_sample in (False, True):
        papers = Paper.objects.filter(is_stale=True, is_sample=is_sample).order_by("id")
        while batch := list(papers[:1000]):
            _recognise(batch, is_sample)
    _adopt_lexicon()


@transaction.atomic
def _adopt_lexicon() -> None:
    """What the pipeline found gains its identifiers later, as it is extracted again."""
    if not TierChoice.objects.filter(is_stale=True).update(is_stale=False):
        return
    lock_corrections(to_change=True)
    for correction in Correction.objects.filter(name__regex="[^ -~]"):
        correction.spelling = name_key(correction.name)
        correction.save(update_fields=["spelling"])
    bring_proteins_up_to_date()
    covered = {
        HUMAN.taxon,
        MOUSE.taxon,
        RAT.taxon,
        *GeneTable.objects.values_list("taxon", flat=True),
    }
    identify_chosen_names(covered, current_lexicon())


def _spell_names() -> None:
    unspelt = Evidence.objects.filter(a_spelling="").values_list("a_name", "b_name")
    if names := list({name for pair in unspelt.iterator() for name in pair}):
        with connection.cursor() as cursor:
            cursor.execute(_SPELL, [names, list(map(name_key, names))])


@transaction.atomic
def _settle_again(ids: list[int]) -> None:
    lock_corrections()
    relations = lock_relations(ids)
    settle(relations, recount(VotedSentence.objects.filter(evidence__relation__in=ids)))
    Relation.objects.filter(id__in=ids).update(is_stale=False)


@transaction.atomic
def _recognise(papers: list[Paper], is_sample: bool) -> None:
    """As if they arrived now: doubles are merged, and the best copy of each stands."""
    stale = load_works(papers)
    keys = {key for work in stale for copy in work.copies for key in copy.sought_keys}
    works, retractions = Works(keys, is_sample=is_sample), []
    for work in stale:
        best = standing = work.standing
        if not best or not standing:
            continue
        for copy in work.copies:
            works.change(copy, is_preprint=kinds.is_preprint(copy.abstract.journal, "", ""))
        for copy in work.copies:
            best = copy if copy.is_better_than(best) else best
        if best is not standing:
            works.let_stand(work, best)
        if kinds.is_notice(best.abstract.title, best.abstract.body, "", set()):
            works.change(best, is_notice=True, state=Abstract.State.WAITING)
            retractions += [work.paper.id] * ("retract" in best.title)
        same = works.same_as(best, [pmid_key(work.paper.pmid)] if work.paper.pmid else [])
        works.add_keys(work, {key for copy in work.copies for key in copy.keys})
        works.join([work, *same])
    works.save()
    revised = [work.paper.id for work in stale if len(work.copies) > 1]
    join_repeated_sentences(Evidence.objects.filter(CURRENT, paper__in=revised))
    mark_retracted(retractions)  # a vote on the title that a notice repeats is no support
    Paper.objects.filter(id__in=[paper.id for paper in papers]).update(is_stale=False)
