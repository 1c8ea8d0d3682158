"""Learns from the votes, on top of the frozen bundled models."""

import logging
from collections import defaultdict
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet

from curation.actions.installed_pipeline import installed_pipeline
from curation.actions.rounds import extract_again_with
from curation.broker import wake_worker
from curation.models.papers import Abstract
from curation.models.relations import FOUND, Evidence, Verdict
from curation.models.tiers import Learning
from curation.queries.rounds import current_adjustment
from extraction.batching import in_batches
from extraction.catalogue import STACK_TIERS
from extraction.errors import UserError
from extraction.stack.adjustment import Example, learn
from extraction.text.spans import Span

log = logging.getLogger(__name__)
MOST_ABSTRACTS = 3000  # the newest; about a minute's work


@transaction.atomic
def start_learning(user: User) -> Learning:
    """Or returns the one that is waiting."""
    learning, _ = Learning.objects.get_or_create(is_finished=False, defaults={"user": user})
    transaction.on_commit(wake_worker)
    return learning


def is_learning_waiting() -> bool:
    return Learning.objects.filter(is_finished=False).exists()


@transaction.atomic
def learn_next() -> bool:
    """Returns whether there was anything to do. The row stays locked until its result commits."""
    waiting = Learning.objects.filter(is_finished=False).select_for_update(skip_locked=True)
    if not (learning := waiting.first()):
        return False
    try:
        lesson = learn(list(_examples()), current_adjustment())
    except (OperationalError, InterfaceError):
        raise  # the database will be back, and the job with it
    except UserError as error:
        learning.problem = str(error)
    except Exception as error:
        log.exception("Learning %d failed", learning.id)
        learning.problem = f"Learning failed ({type(error).__name__})."
    else:
        learning.comparison, learning.is_better = lesson._asdict(), lesson.is_better
        learning.weights = learning.comparison.pop("adjustment").weights
    learning.is_finished = True
    learning.save()
    if learning.is_better:
        use_learning(learning.user, learning)
    return True


@transaction.atomic
def use_learning(user: User, learning: Learning | None) -> None:
    """None is the bundled model. Sentences with a vote keep their scores."""
    list(Learning.objects.filter(is_finished=True).order_by("id").select_for_update().only("id"))
    Learning.objects.filter(is_in_use=True).update(is_in_use=False)
    if learning:
        Learning.objects.filter(id=learning.id).update(is_in_use=True)
    extract_again_with(user, *STACK_TIERS)


def _voted() -> QuerySet[Evidence]:
    return Evidence.objects.filter(FOUND, paper__is_sample=False).exclude(verdict="")


def _examples() -> Iterator[Example]:
    """A verdict on a whole relation labels no sentence, so it teaches nothing."""
    newest = _voted().order_by("-abstract_id").values_list("abstract_id", flat=True).distinct()
    pipeline = installed_pipeline()
    for ids in in_batches(list(newest[:MOST_ABSTRACTS]), 100):
        verdicts: dict[int, dict[frozenset[Span], bool]] = defaultdict(dict)
        for evidence in _voted().filter(abstract__in=ids).defer("graph"):
            verdicts[evidence.abstract_id][frozenset(evidence.spans)] = (
                evidence.verdict == Verdict.ACCEPTED
            )
        abstracts = list(Abstract.objects.filter(id__in=ids).order_by("id"))
        for number, spans, signs, score in pipeline.explained([one.record for one in abstracts]):
            abstract = abstracts[number]
            if (is_accepted := verdicts[abstract.id].get(spans)) is not None:
                yield Example(str(abstract.paper_id), signs, score, is_accepted)
