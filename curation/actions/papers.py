"""Takes a paper up, finishes it, and takes that back."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from curation.models.papers import Paper
from curation.models.votes import Vote
from curation.queries.filters import Filters
from curation.review.paper_pairs import State, pairs_of
from curation.review.paper_queue import PaperQueue

Progress = Paper.Progress


def take_up(user: User, paper_id: int) -> None:
    """Unless someone else has, or it is finished."""
    _move(user, Paper.objects.filter(id=paper_id, progress=Progress.TO_DO), Progress.STARTED)


@transaction.atomic
def take_next(user: User, filters: Filters) -> Paper | None:
    """One's own first, then one that needs a second curator, then the most promising."""
    queue = PaperQueue(filters)
    own = queue.tab(Progress.STARTED).filter(curator=user)
    second = queue.tab(Progress.SECOND).exclude(curator=user)
    for papers in (own, second, queue.tab(Progress.TO_DO)):
        free = papers.select_for_update(skip_locked=True, no_key=True, of=["self"])
        if paper := free.filter(is_retracted=False).first():
            _move(user, Paper.objects.filter(id=paper.id), Progress.STARTED)
            return paper
    return None


def finish(user: User, paper: Paper, *, is_relevant: bool) -> None:
    """Pairs that are left to others get it a second look, but no third."""
    progress, own = (
        Progress.DONE if is_relevant else Progress.IRRELEVANT,
        Paper.objects.filter(id=paper.id),
    )
    if paper.first_curator_id in (None, user.id):
        is_left = any(pair.state == State.WAITING for pair in pairs_of(paper, user))
        own.update(first_curator=user if is_left else None)
        progress = Progress.SECOND if is_left else progress
    _move(user, own, progress)


def reopen(user: User, paper: Paper) -> None:
    _move(user, Paper.objects.filter(id=paper.id), Progress.STARTED)


def put_back(user: User, paper: Paper, *, if_untouched: bool = False) -> None:
    """Anyone may put a paper back, since its curator may be away."""
    started = Paper.objects.filter(id=paper.id, progress=Progress.STARTED)
    if if_untouched:
        votes = Vote.objects.counting().filter(user=user, sentences__evidence__paper=paper)
        started = started.none() if votes.exists() else started.filter(curator=user)
    progress = Progress.SECOND if paper.first_curator_id else Progress.TO_DO
    started.update(progress=progress, curator=paper.first_curator_id, changed=None)


def _move(user: User, papers: QuerySet[Paper], progress: Paper.Progress) -> None:
    papers.update(progress=progress, curator=user, changed=timezone.now())
