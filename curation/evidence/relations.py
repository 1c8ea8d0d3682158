"""Puts evidence, with its votes, under the relation of the two proteins that its names mean."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from curation.derived.relation_status import lock_relations, settle
from curation.evidence.meanings import Meanings
from curation.models.proteins import Correction, Protein
from curation.models.relations import CURRENT, SIDE_FIELDS, Evidence, Status
from curation.models.votes import Reason, VotedSentence
from extraction.proteins import identity

_PAIRS = "unnest(%s::bigint[], %s::bigint[], %s::boolean[]) AS pairs (a_id, b_id, is_sample)"
_ADD_RELATIONS = f"""
    INSERT INTO curation_relation (a_id, b_id, is_sample, status, rank, papers, sentences)
    SELECT *, '{Status.WITHDRAWN}', 0, 0, 0 FROM {_PAIRS} ON CONFLICT DO NOTHING
"""
_FIND_RELATIONS = f"""
    SELECT id, a_id, b_id, is_sample FROM curation_relation
    JOIN {_PAIRS} USING (a_id, b_id, is_sample)
"""
_SWAPS = ", ".join(
    f"{to}_{column} = CASE WHEN is_swapped THEN {other}_{column} ELSE {to}_{column} END"
    for column in (f"{field}_id" if field in ("found", "was") else field for field in SIDE_FIELDS)
    for to, other in ("ab", "ba")
)
# One statement, because a famous name may stand in tens of thousands of sentences.
_MOVE = f"""
    UPDATE curation_evidence SET
        relation_id = destination, is_active = NOT goes_aside, is_set_aside = goes_aside, {_SWAPS},
        agent = CASE WHEN is_swapped THEN translate(agent, 'ab', 'ba') ELSE agent END
    FROM unnest(%s::bigint[], %s::bigint[], %s::bool[], %s::bool[])
        AS moves (moved, destination, is_swapped, goes_aside)
    WHERE id = moved AND (is_active OR is_set_aside)
"""
_NOTE_MOVES = """
    UPDATE curation_relation SET moved_to = destination
    FROM unnest(%s::bigint[], %s::bigint[]) AS moves (moved, destination) WHERE id = moved
"""
_RECOUNT = """
    UPDATE curation_votedsentence SET counts_for_id = relation
    FROM unnest(%s::bigint[], %s::bigint[], %s::bigint[]) AS changes (sentence, vote, relation)
    WHERE evidence_id = sentence AND vote_id = vote
"""


class Filing(NamedTuple):
    relation_id: int
    is_swapped: bool  # the evidence's `a` is that relation's `b`
    is_set_aside: bool  # a side is no protein, or two have become one


def lock_corrections(*, to_change: bool = False) -> None:
    """Until the commit, so that no evidence is filed by corrections that are out of date."""
    mode = "SHARE ROW EXCLUSIVE" if to_change else "SHARE"
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {Correction._meta.db_table} IN {mode} MODE")


def stored_proteins(proteins: Iterable[identity.Protein]) -> dict[str, Protein]:
    """Inserts in sorted order, so that two workers cannot each wait for the other."""
    by_key = {protein.key: protein for protein in reversed(list(proteins))}
    stored = Protein.objects.in_bulk(by_key, field_name="key")
    missing = sorted(by_key.keys() - stored.keys())
    Protein.objects.bulk_create(
        (Protein(**asdict(by_key[key])) for key in missing), ignore_conflicts=True
    )
    return stored | Protein.objects.in_bulk(missing, field_name="key")


def file_new(rows: list[Evidence]) -> None:
    """Gives rows that are not stored yet their relations. They need their paper and proteins."""
    for row, filing in zip(rows, _filings(rows), strict=True):
        row.relation_id = filing.relation_id
        row.is_set_aside, row.is_active = filing.is_set_aside, not filing.is_set_aside
        if filing.is_swapped:
            for a, b in ((f"a_{field}", f"b_{field}") for field in SIDE_FIELDS):
                first, second = getattr(row, a), getattr(row, b)
                setattr(row, a, second)
                setattr(row, b, first)
            row.agent = {"a": "b", "b": "a"}.get(row.agent, "")


def refile(evidence: QuerySet[Evidence]) -> list[int]:
    """After their names have changed meaning. Returns the ids of those that went elsewhere."""
    rows = with_proteins(evidence.filter(CURRENT))
    moves = {
        row: filing
        for row, filing in zip(rows, _filings(rows), strict=True)
        if filing != (row.relation_id, False, row.is_set_aside)
    }
    voted = VotedSentence.objects.filter(evidence__in=[row.id for row in rows])
    relations = lock_relations(
        {one.relation_id for move in moves.items() for one in move}
        | set(voted.values_list("evidence__relation", flat=True))
    )
    _execute(_MOVE, [(row.id, *filing) for row, filing in moves.items()])
    kept = {row: to for row, to in moves.items() if not to.is_set_aside}
    note_moves({row.relation_id: to.relation_id for row, to in kept.items()})
    settle(relations, recount(voted))
    return [row.id for row in moves]


def note_moves(destinations: dict[int, int]) -> None:
    """So that the address of a relation that has been emptied still leads somewhere."""
    _execute(_NOTE_MOVES, [(old, new) for old, new in destinations.items() if old != new])


def recount(voted: QuerySet[VotedSentence]) -> list[int]:
    """Decides which of these count. Returns their sentences' ids. Takes all votes of a sentence."""
    sentences = Evidence.objects.filter(id__in=voted.values("evidence"))
    rows = {row.id: row for row in with_proteins(sentences)}
    meanings, doubted, changes = Meanings(rows.values()), defaultdict(set), []
    for one in voted.select_related("vote__relation__a", "vote__relation__b").order_by("-vote"):
        row, vote = rows[one.evidence_id], one.vote
        if vote.reason == Reason.WRONG_PROTEIN:  # it speaks for the curator's earlier votes too
            doubted[row.id].add(vote.user_id)
        doubts = vote.user_id in doubted[row.id]
        counts = row.is_active and meanings.is_judged(row, vote, doubts_protein=doubts)
        if (relation_id := row.relation_id if counts else None) != one.counts_for_id:
            changes.append((row.id, vote.id, relation_id))
    _execute(_RECOUNT, changes)
    return list(rows)


def with_proteins(evidence: QuerySet[Evidence]) -> list[Evidence]:
    """As `Meanings` needs them."""
    return list(evidence.defer("graph").select_related("paper", "a_found", "b_found"))


def _filings(rows: Collection[Evidence]) -> list[Filing]:
    """Makes the relations that are missing."""
    meanings, decided = Meanings(rows), []
    for row in rows:
        a, b = (meanings.present(row, side).protein for side in "ab")
        is_set_aside = not a or not b or (a == b and row.a_found != row.b_found)
        if is_set_aside or not a or not b:
            a, b = row.a_found, row.b_found
        first, second = sorted((a, b), key=lambda protein: protein.key)
        decided.append(((first.id, second.id, row.paper.is_sample), a != first, is_set_aside))
    pairs = sorted({pair for pair, *_ in decided})
    _execute(_ADD_RELATIONS, pairs)
    relations = {row[1:]: row[0] for row in _execute(_FIND_RELATIONS, pairs)}
    return [Filing(relations[pair], *flags) for pair, *flags in decided]


def _execute(statement: str, rows: Collection[tuple[object, ...]]) -> list[tuple[int, ...]]:
    """The statement takes one array for each column of the rows."""
    if not rows:
        return []
    with connection.cursor() as cursor:
        cursor.execute(statement, [list(column) for column in zip(*rows, strict=True)])
        return cursor.fetchall() if cursor.description else []
