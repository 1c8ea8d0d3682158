"""The installation's own `fcg`: the bundled one with more counts, or trained again."""

import logging
from dataclasses import replace
from functools import lru_cache, reduce
from operator import add

from django.db import transaction

from curation.actions.tier_choice import extract_again_with
from curation.models.papers import Abstract
from curation.models.tier_choice import OwnModel
from curation.queries.tier_choice import own_model
from extraction.batching import in_batches
from extraction.errors import UserError
from extraction.tiers.fcg.counting.documents import document_of
from extraction.tiers.fcg.couplings import CouplingCounter, Couplings, count_pairs, require_enough
from extraction.tiers.fcg.described import Labelled
from extraction.tiers.fcg.fcd_model import FcdModel
from extraction.tiers.fcg.model_files import model_as_bytes, model_from
from extraction.tiers.fcg.word_model import DESIGNS, WordModel

log = logging.getLogger(__name__)
_ABSTRACTS_PER_BATCH = 500


def own_fcg() -> WordModel | None:
    """None where the bundled one is to be used."""
    row = own_model()
    return _loaded(row.id) if row else None


def bundled_counter() -> CouplingCounter:
    counts = _fcd(_bundled()).couplings
    return CouplingCounter(counts.edfs, counts.cdfs)


def counts_of_abstracts() -> Couplings:
    from extraction.tiers.fcg.counting.tagging import pairs_in, tag  # imports torch

    left_out = (Abstract.State.REPLACED, Abstract.State.FAILED)
    abstracts = Abstract.objects.filter(paper__is_sample=False).exclude(state__in=left_out)
    if not abstracts.exists():
        raise UserError("There are no abstracts to count. Import some first.")
    counter, documents = bundled_counter(), (document_of(a.record) for a in abstracts.iterator())
    batches = in_batches(documents, _ABSTRACTS_PER_BATCH)
    return reduce(add, (count_pairs(counter, pairs_in(tag(batch))) for batch in batches))


def use_counts(counts: Couplings) -> None:
    """They join the bundled counts, in place of any that were added before."""
    require_enough(counts.examples)
    total, model, row = _fcd(_bundled()).couplings + counts, own_fcg(), own_model()
    # A classifier trained under an earlier release may have other features.
    if not (row and model and _fcd(model).couplings.has_features_of(total)):
        model, row = _bundled(), OwnModel()
    model = replace(model, fcd=replace(_fcd(model), couplings=total))
    _store(model, OwnModel(added_examples=counts.examples, trained_on=row.trained_on))


def refit(train: Labelled, source: str) -> None:
    """The CDFs stay those that were counted."""
    model, row = own_fcg(), own_model()
    fcd = _fcd(model or _bundled())
    fitted = WordModel.fit(DESIGNS["fcg"].without_corpus(), train, fcd.couplings, fcd.cdfs)
    added = row.added_examples if row and model else 0
    _store(fitted, OwnModel(added_examples=added, trained_on=source))


def _store(model: WordModel, row: OwnModel) -> None:
    row.content = model_as_bytes(model)
    with transaction.atomic():
        row.save()
        OwnModel.objects.filter(id__lt=row.id).delete()
        extract_again_with(None, "fcg")


@lru_cache(maxsize=1)
def _loaded(row_id: int) -> WordModel | None:
    # The row may just have been replaced, by a later one.
    row = OwnModel.objects.filter(id__gte=row_id).order_by("id").last()
    try:
        return model_from(bytes(row.content)) if row else None
    except UserError as error:
        log.warning("The bundled fcg is used in place of this installation's. %s", error)
        return None


def _bundled() -> WordModel:
    from extraction.tiers.registry import (
        shipped_word_model,  # imports torch, which web processes never do
    )

    return shipped_word_model("fcg")


def _fcd(model: WordModel) -> FcdModel:
    assert model.fcd
    return model.fcd
