"""Learns from the votes, on top of the frozen bundled models."""

from collections import defaultdict
from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from curation.actions.learning import use_learning
from curation.failures import problem_of
from curation.jobs.installed_pipeline import installed_pipeline
from curation.jobs.reading import let_pastes_through
from curation.locks import Lock, holding
from curation.models.papers import Abstract
from curation.models.relations import FOUND, Evidence, Verdict
from curation.models.tier_choice import Learning
from curation.queries.tier_choice import current_adjustment
from extraction.batching import in_batches
from extraction.text.spans import Span
from extraction.tiers.catalogue import LEARNED_TIERS
from extraction.tiers.learned.adjustment import Example, learn

_MOST_ABSTRACTS = 3000  # the newest; about a minute's work
_ABSTRACTS_PER_BATCH = 30


def is_learning_waiting() -> bool:
    return Learning.objects.filter(is_finished=False).exists()


def learn_next() -> bool:
    """Returns whether there was anything to do."""
    waiting = Learning.objects.filter(is_finished=False)
    if not waiting.exists():
        return False
    with holding(Lock.LEARNING, wait=False) as taken:
        if learning := waiting.first() if taken else None:
            _learn(learning)
    return learning is not None


def _learn(learning: Learning) -> None:
    try:
        lesson = learn(list(_examples()), current_adjustment())
    except Exception as error:
        learning.problem = problem_of(error, "Learning")
    else:
        learning.comparison, learning.is_better = lesson._asdict(), lesson.is_better
        learning.weights = learning.comparison.pop("adjustment").weights
    learning.is_finished = True
    with transaction.atomic():
        learning.save()
        if learning.is_better:
            use_learning(learning.user, learning)


def _voted() -> QuerySet[Evidence]:
    return Evidence.objects.filter(FOUND, paper__is_sample=False).exclude(verdict="")


def _examples() -> Iterator[Example]:
    """A verdict on a whole relation labels no sentence, so it teaches nothing."""
    newest = _voted().order_by("-abstract_id").values_list("abstract_id", flat=True).distinct()
    pipeline = installed_pipeline(LEARNED_TIERS)
    for ids in in_batches(list(newest[:_MOST_ABSTRACTS]), _ABSTRACTS_PER_BATCH):
        let_pastes_through()
        verdicts: dict[int, dict[frozenset[Span], bool]] = defaultdict(dict)
        for evidence in _voted().filter(abstract__in=ids).defer("graph"):
            verdicts[evidence.abstract_id][frozenset(evidence.spans)] = (
                evidence.verdict == Verdict.ACCEPTED
            )
        abstracts = list(Abstract.objects.filter(id__in=ids).order_by("id"))
        for number, spans, said in pipeline.explained([one.record for one in abstracts]):
            abstract = abstracts[number]
            if (is_accepted := verdicts[abstract.id].get(spans)) is not None:
                yield Example(str(abstract.paper_id), said.features, said.score, is_accepted)
