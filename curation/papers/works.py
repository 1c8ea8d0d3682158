"""The stored works that a batch of copies belongs to, and what the batch changes in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from curation.models.bulk_insert import copy_rows
from curation.models.papers import Abstract, Paper, PaperKey
from curation.papers.bodies import body_of, merit_of_body
from curation.papers.copies import Copy
from curation.papers.merging import keep_full_readings, merge_papers

# What a record tells of its paper, besides its text.
DETAILS = (
    *("journal", "year", "pmid", "doi", "pmcid", "mesh", "version"),
    *("is_from_pubmed", "is_preprint", "is_review"),
)


@dataclass(eq=False)
class Work:
    paper: Paper
    copies: list[Copy] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    absorbed: list[Paper] = field(default_factory=list)  # stored papers that were the same work

    @property
    def standing(self) -> Copy | None:
        current = (one for one in self.copies if one.abstract.state != Abstract.State.REPLACED)
        return next(current, None)

    @property
    def has_pmid(self) -> bool:
        return any(key.startswith("pmid:") for key in self.keys)


class Works:
    """Nothing is stored until `save`."""

    def __init__(self, keys: Collection[str], *, is_sample: bool, also: int | None = None) -> None:
        """Loads the works that have one of these keys, and that of the paper with the id `also`."""
        self._is_sample = is_sample
        self._works: dict[Work, None] = {}
        self._by_key: dict[str, list[Work]] = defaultdict(list)
        self._changes: dict[int, dict[str, Any]] = defaultdict(dict)  # by stored abstract
        found = PaperKey.objects.filter(key__in=keys).values_list("paper", flat=True)
        papers = Paper.objects.filter(id__in={*found, also or 0}, is_sample=is_sample)
        works = {work.paper.id: work for work in load_works(papers)}
        self.named = works.get(also or 0)
        self._stored_keys = set(
            PaperKey.objects.filter(paper__in=works).values_list("key", "paper")
        )
        for key, paper_id in sorted(self._stored_keys):
            self.add_keys(works[paper_id], [key])

    def with_key(self, key: str) -> Work | None:
        return next(iter(self._by_key.get(key, ())), None)

    def with_revision(self, abstract_id: int | None) -> Work | None:
        works = self._works if abstract_id else ()
        return next((w for w in works if any(c.abstract.id == abstract_id for c in w.copies)), None)

    def work_of(self, copy: Copy, pmid_keys: Collection[str], known: Work | None) -> Work:
        """Those that the copy shows to be one are joined, with the one that was named."""
        same = [*self.same_as(copy, pmid_keys), *filter(None, [self.named, known])]
        work = self.join(same or [Work(Paper(is_sample=self._is_sample))])
        self.named = self.named and work
        self.add_keys(work, [*pmid_keys, *copy.keys])
        return work

    def same_as(self, copy: Copy, pmid_keys: Collection[str]) -> list[Work]:
        """Works with different PMIDs are the same only if PubMed links them."""
        same = [work for key in pmid_keys for work in self._by_key[key]]
        has_pmid = bool(pmid_keys)
        for work in dict.fromkeys(w for key in sorted(copy.sought_keys) for w in self._by_key[key]):
            if not (has_pmid and work.has_pmid) and any(map(copy.is_of_same_work, work.copies)):
                same.append(work)
                has_pmid = has_pmid or work.has_pmid
        return same

    def join(self, works: list[Work]) -> Work:
        """The one that was stored first takes in the others."""
        first, *others = sorted(dict.fromkeys(works), key=lambda w: w.paper.id or float("inf"))
        for other in others:
            rivals = [copy for copy in (first.standing, other.standing) if copy]
            for key in other.keys:
                self._by_key[key].remove(other)
            self.add_keys(first, other.keys)
            self._works.pop(other, None)
            first.copies += other.copies
            first.absorbed += [*other.absorbed, *[other.paper] * bool(other.paper.id)]
            self.let_stand(first, rivals[-1] if rivals[-1].is_better_than(rivals[0]) else rivals[0])
            for rival in rivals:
                self.keep_better_body(first, rival.abstract)
        return first

    def keep_better_body(self, work: Work, other: Abstract) -> None:
        if work.standing and merit_of_body(other) > merit_of_body(work.standing.abstract):
            self.give_body(work, work.standing, other)

    def give_body(self, work: Work, standing: Copy, giver: Abstract) -> None:
        """A first body only lengthens the text. Another would move offsets, so makes a revision.

        A file's annotations of the shorter text would leave the body without names.
        """
        stored = standing.abstract
        values: dict[str, Any] = body_of(giver) | {"annotations": []}
        if stored.id and stored.full_text_format:
            kept = {
                name: getattr(stored, name) for name in (*DETAILS, "title", "body", "is_notice")
            }
            work.copies.append(
                revision := Copy(Abstract(**kept, **values, source_id=giver.source_id))
            )
            self.let_stand(work, revision)
        else:
            self.change(standing, **values)
            self.extract_again(standing)

    def extract_again(self, copy: Copy) -> None:
        """Also if it is waiting now, since a worker may be busy with it as it was."""
        self.change(copy, state=Abstract.State.WAITING, note="")
        if copy.abstract.id:
            self._changes[copy.abstract.id]["state"] = Abstract.State.WAITING

    def let_stand(self, work: Work, copy: Copy) -> None:
        """It is extracted anew, which withdraws what only the other copies said."""
        for other in work.copies:
            state = Abstract.State.WAITING if other is copy else Abstract.State.REPLACED
            self.change(other, state=state)

    def add_keys(self, work: Work, keys: Iterable[str]) -> None:
        self._works[work] = None
        for key in set(keys) - work.keys:
            work.keys.add(key)
            self._by_key[key].append(work)

    def change(self, copy: Copy, **values: Any) -> None:
        for name, value in values.items():
            if getattr(copy.abstract, name) != value:
                setattr(copy.abstract, name, value)
                if copy.abstract.id:
                    self._changes[copy.abstract.id][name] = value

    def save(self) -> None:
        works = [work for work in self._works if work.copies]
        for abstract_id, values in sorted(self._changes.items()):
            Abstract.objects.filter(id=abstract_id).update(**values)
        merge_papers({work.paper: work.absorbed for work in works if work.absorbed})
        for work in works:
            pmid = _pmid_of(work)
            if work.paper.id and work.paper.pmid != pmid:
                Paper.objects.filter(id=work.paper.id).update(pmid=pmid)
            work.paper.pmid = pmid
        Paper.objects.bulk_create(work.paper for work in works if not work.paper.id)
        for work in works:
            for copy in work.copies:
                copy.abstract.paper = work.paper
        Abstract.objects.bulk_create(
            copy.abstract for work in works for copy in work.copies if not copy.abstract.id
        )
        keep_full_readings([work.paper for work in works if len(work.copies) > 1])
        keys = {(key, work.paper.id) for work in works for key in work.keys} - self._stored_keys
        copy_rows(PaperKey, (PaperKey(key=key, paper_id=paper) for key, paper in sorted(keys)))


def load_works(papers: Iterable[Paper]) -> list[Work]:
    works = {paper.id: Work(paper) for paper in papers}
    abstracts = Abstract.objects.filter(paper__in=works).defer("full_text", "sections")
    for abstract in abstracts.order_by("id"):
        works[abstract.paper_id].copies.append(Copy(abstract))
    return list(works.values())


def _pmid_of(work: Work) -> int | None:
    """That of the copy that stands or, if that came without one, of the best version."""
    copies = [copy.abstract for copy in work.copies if copy.abstract.pmid]
    standing = work.standing and work.standing.abstract
    best = max(
        copies, key=lambda one: (one is standing, not one.is_preprint, one.pmid), default=None
    )
    return best.pmid if best else work.paper.pmid
