"""Counts the installation's abstracts for `fcg`, in shards that workers share."""

from functools import reduce
from operator import add

from django.db import transaction
from django.db.models import Max, Min, QuerySet

from curation.actions.own_fcg import bundled_counter, use_counts
from curation.broker import wake_worker
from curation.failures import problem_of
from curation.models.papers import Abstract
from curation.models.tier_choice import Counting, Shard
from extraction.errors import UserError
from extraction.tiers.fcg.counting.documents import document_of
from extraction.tiers.fcg.counting.tagging import pairs_in, tag
from extraction.tiers.fcg.couplings import count_pairs
from extraction.tiers.fcg.model_files import counts_as_bytes, counts_from

IDS_PER_SHARD = 500
_MOST_UNADDED = 10


@transaction.atomic
def start_counting() -> Counting:
    """Or returns the one that is running."""
    ids = _countable().aggregate(first=Min("id"), last=Max("id"))
    if ids["first"] is None:
        raise UserError("There are no abstracts to count. Import some first.")
    counting, is_new = Counting.objects.get_or_create(is_finished=False)
    if is_new:
        Shard.objects.bulk_create(
            Shard(counting=counting, start=start, end=start + IDS_PER_SHARD)
            for start in range(ids["first"], ids["last"] + 1, IDS_PER_SHARD)
        )
        transaction.on_commit(wake_worker)
    return counting


def is_counting_waiting() -> bool:
    return Counting.objects.filter(is_finished=False).exists()


def count_next_shard() -> bool:
    """Returns whether there was anything to do.

    A row stays locked until its result commits, so a killed worker loses one shard's work at most.
    """
    if not (counting := Counting.objects.filter(is_finished=False).first()):
        return False
    try:
        with transaction.atomic():
            return _add_up(counting) or _count_one(counting)
    except Exception as error:
        _finish(counting, problem_of(error, "Counting"))
    return True


def _countable() -> QuerySet[Abstract]:
    return Abstract.objects.filter(paper__is_sample=False).exclude(
        state__in=[Abstract.State.REPLACED, Abstract.State.FAILED]
    )


def _count_one(counting: Counting) -> bool:
    free = counting.shards.filter(counts=None).select_for_update(skip_locked=True)
    if not (shard := free.order_by("id").first()):
        return False
    abstracts = _countable().filter(id__gte=shard.start, id__lt=shard.end)
    tagged = tag([document_of(abstract.record) for abstract in abstracts])
    shard.counts = counts_as_bytes(count_pairs(bundled_counter(), pairs_in(tagged)))
    shard.save()
    return True


def _add_up(counting: Counting) -> bool:
    """Folds counted shards into one as it goes, so that the database holds only a few."""
    running = Counting.objects.filter(id=counting.id, is_finished=False)
    if not running.select_for_update(skip_locked=True, no_key=True):
        return False
    is_last = not counting.shards.filter(counts=None).exists()
    ids = list(counting.shards.exclude(counts=None).values_list("id", flat=True))
    if not is_last and len(ids) <= _MOST_UNADDED:
        return False
    stored = Shard.objects.filter(id__in=ids).values_list("counts", flat=True)
    total = reduce(add, (counts_from(bytes(one or b"")) for one in stored))
    if is_last:
        use_counts(total)
        _finish(counting)
    else:
        Shard.objects.filter(id=ids[0]).update(counts=counts_as_bytes(total))
        Shard.objects.filter(id__in=ids[1:]).delete()
    return True


@transaction.atomic
def _finish(counting: Counting, problem: str = "") -> None:
    Counting.objects.filter(id=counting.id, is_finished=False).update(
        is_finished=True, problem=problem
    )
    counting.shards.all().delete()
