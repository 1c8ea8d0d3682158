from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from curation.exports.corpus import votes_as_corpus
from curation.models.votes import Facet
from curation.presentation.cards import DESCRIPTIONS
from curation.presentation.chart import chart_of
from curation.queries.agreement import Agreement
from curation.queries.precision import (
    are_samples_shown,
    by_minimum,
    count_open,
    count_voted_once,
    has_votes,
    vote_totals,
)
from curation.queries.recall import recall
from curation.review import audit
from curation.review.queue import MOST_COUNTED
from extraction.tiers.catalogue import LABELS, LIKELY
from extraction.tiers.rules.patterns import RULES

_RULES = {rule.name for rule in RULES}


@require_safe
def evaluation(request: HttpRequest) -> HttpResponse:
    samples = are_samples_shown()
    totals = vote_totals(samples=samples)
    minimums = by_minimum(totals)
    breakdowns = {
        "rule": {name: one for name, one in totals[Facet.FINDER].items() if name in _RULES},
        "tier": {
            name: totals[Facet.TIER][name] for name in DESCRIPTIONS if name in totals[Facet.TIER]
        },
        "type": totals[Facet.TYPE],
    }
    context = {
        "samples": samples,
        "relation_audit": audit.relation_sample(samples=samples),
        "sentence_audit": audit.sentence_sample(samples=samples),
        "one_in": audit.ONE_IN,
        "has_likely": LIKELY in totals[Facet.TIER],
        "overall": minimums[1],
        "open": count_open(MOST_COUNTED + 1, samples=samples),
        "has_votes": has_votes(samples=samples),
        "voted_once": count_voted_once(MOST_COUNTED, samples=samples),
        "most_counted": MOST_COUNTED,
        "minimums": [(minimum, "", precision) for minimum, precision in minimums.items()],
        "chart": chart_of(minimums),
        "breakdowns": {
            by: [
                (LABELS.get(name, name or "none"), DESCRIPTIONS.get(name, ""), one)
                for name, one in rows.items()
            ]
            for by, rows in breakdowns.items()
        },
        "recall": recall(samples=samples),
        "agreement": Agreement.from_totals(totals),
    }
    return render(request, "evaluation/page.html", context)


@require_safe
def corpus(request: HttpRequest) -> StreamingHttpResponse:
    samples = are_samples_shown()
    name = "sample-votes.xml" if samples else "votes.xml"
    return StreamingHttpResponse(
        votes_as_corpus(samples=samples),
        content_type="application/xml",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
