"""The papers that grounding learns from: labelled ones, and those that name one organism."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from extraction.corpora.gene_taxa import GeneTaxa, gene_id
from extraction.corpora.held_out import held_out_documents
from extraction.corpora.mentions import Labelled, read_bc6pm, read_pubtator
from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.grounding import Named
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.matches import matches
from extraction.proteins.mentions import Text, named_papers
from extraction.proteins.name_cues import is_established, standing
from extraction.proteins.names import Spelt
from extraction.proteins.organism_cues import Cue, Role, find_cues
from extraction.proteins.organisms import BY_TAXON, HUMAN, MOUSE, RAT, VAGUE, Group, Organism
from extraction.proteins.setting import INFECTION
from extraction.proteins.tagger import ProteinTagger
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.spelling import plain_separators
from extraction.text.tokens import distinct_words
from extraction.training.lexicon.usage import recorded_proteins
from extraction.training.unlabelled import unlabelled_records

CURATED, RECORDED = "BC6PM", "recorded"
CORPORA = ("GNormPlus_Train", "NLMgene_Train", "BioRED_Train")
_RODENT = re.compile(r"(?i)\b(mouse|mice|murine|rats?)\b")
_COMPARES = re.compile(r"mammal|vertebrate|metazoa|higher eukaryot|homolog|ortholog|conserved")
_MOST_PER_ORGANISM = 220
_PLANT = BY_TAXON[33090]
_HOSTS = frozenset(one.taxon for one in (HUMAN, MOUSE, RAT))


class Answer(NamedTuple):
    """What is known of a mention."""

    taxa: frozenset[int] = frozenset()  # it is of one of these
    not_taxa: frozenset[int] = frozenset()  # or else of none of these
    genes: frozenset[str] | None = None  # its Gene IDs: empty if it is no one gene's name

    def allows(self, organism: Organism) -> bool:
        return organism.taxon in self.taxa if self.taxa else organism.taxon not in self.not_taxa


class Lesson(NamedTuple):
    pmid: str
    corpus: str
    paper: Named
    answers: Sequence[Answer]  # for each name
    weight: float = 1


class OnOneOrganism(NamedTuple):
    pmid: str
    text: str
    organism: Organism
    cues: list[Cue]


def with_sentences(texts: Iterable[str]) -> list[Text]:
    return [(plain_separators(one), split_sentences(one, Span(0, len(one)))) for one in texts]


def labelled_lessons(data: Path, tagger: ProteinTagger, lexicon: Lexicon) -> Iterator[Lesson]:
    held_out, taxa, seen = held_out_documents(data), GeneTaxa(data, lexicon), set[str | None]()
    for corpus in (CURATED, *CORPORA):
        read = read_bc6pm(data) if corpus == CURATED else read_pubtator(data, corpus)
        documents = [d for d in read if d.pmid not in seen and not held_out.covers(d.pmid, d.text)]
        seen.update(one.pmid for one in documents)
        # The tagger knows the others by heart. Under dropout it errs as it does on new ones.
        tagger.network.train(corpus != CURATED)
        papers = named_papers(with_sentences(one.text for one in documents), tagger, lexicon)
        for document, paper in zip(documents, papers, strict=True):
            answers = [_answer(name, document, taxa, corpus != CURATED) for name in paper.names]
            # These are the papers that the product is for.
            yield Lesson(document.pmid or "", corpus, paper, answers, 2 if corpus == CURATED else 1)
    tagger.network.eval()


def _answer(name: Spelt, document: Labelled, taxa: GeneTaxa, is_complete: bool) -> Answer:
    marked = [one for one in document.names if one.span.overlaps(name.span)]
    if not (genes := {gene for one in marked for gene in document.genes.get(one.span, ())}):
        is_no_gene = is_complete and all(one.is_family for one in marked)
        return Answer(genes=frozenset() if is_no_gene else None)
    known = frozenset(filter(None, map(taxa.of, genes)))
    return Answer(known, frozenset(taxa.complete), frozenset(map(gene_id, genes)))


def on_one_organism(data: Path, lexicon: Lexicon) -> Iterator[OnOneOrganism]:
    """Unlabelled abstracts that name one organism, or one pathogen and its mammalian host."""
    for pmid, paragraphs in unlabelled_records(data, ["abstracts-00"]):
        text = plain_separators(" ".join(paragraphs))
        cues = find_cues(text, distinct_words(text), lexicon)
        named = {cue.organism for cue in cues if cue.role is not Role.TOOL}
        others = {one for one in named if one.taxon not in _HOSTS}
        if len(others) == 1 and _is_pathogen(next(iter(others)), text):
            named = others
        if len(named) > 1 and all(one.group is Group.PLANT for one in named):
            named = {_PLANT}
        if len(named) == 1:
            yield OnOneOrganism(pmid, text, named.pop(), cues)


def _is_pathogen(organism: Organism, text: str) -> bool:
    return organism.group is Group.VIRUS or (organism.can_infect and bool(INFECTION.search(text)))


def evident_lessons(
    abstracts: Sequence[OnOneOrganism], tagger: ProteinTagger, lexicon: Lexicon
) -> Iterator[Lesson]:
    """The labelled corpora have few organisms besides mammals. Some also come with it unnamed."""
    taken: Counter[Organism] = Counter()
    chosen = []
    for one in random.sample(abstracts, len(abstracts)):
        if (
            one.organism.group is not Group.MAMMAL
            and one.organism not in VAGUE
            and _is_evident(one)
        ):
            taken[one.organism] += 1
            chosen += [one] * (taken[one.organism] <= _MOST_PER_ORGANISM)
    papers = named_papers(with_sentences(one.text for one in chosen), tagger, lexicon)
    for (pmid, text, organism, cues), paper in zip(chosen, papers, strict=True):
        is_pathogen = _is_pathogen(organism, text)
        answers = [
            _of_pathogen_or_host(name.name, organism, lexicon)
            if is_pathogen
            else Answer(frozenset([organism.taxon]))
            for name in paper.names
        ]
        # Papers on human proteins often have an experiment in frogs or fish.
        yield Lesson(pmid, "evident", paper, answers, 0.1 if organism.is_vertebrate else 0.3)
        if not organism.is_vertebrate:
            own = [cue for cue in cues if cue.organism == organism and not _is_hint(cue)]
            yield Lesson(
                pmid, "unnamed", paper._replace(text=without_cues(text, own)), answers, 0.2
            )


def recorded_lessons(data: Path, tagger: ProteinTagger, lexicon: Lexicon) -> Iterator[Lesson]:
    """Papers for which interaction databases record mammals' proteins, as human symbols."""
    recorded = recorded_proteins(data, lexicon)
    records = unlabelled_records(data, ["abstracts-00"], recorded)
    chosen = {pmid: " ".join(paragraphs) for pmid, paragraphs in records}
    papers = named_papers(with_sentences(chosen.values()), tagger, lexicon)
    for pmid, paper in zip(chosen, papers, strict=True):
        found = (matches(name.name, HUMAN, lexicon) for name in paper.names)
        keys = ({sense.key for match in own for sense in match.senses} for own in found)
        meant = (filter(None, map(lexicon.protein, own & recorded[pmid])) for own in keys)
        genes = [frozenset(one.ncbi_gene for one in own) or None for own in meant]
        # Only a paper that compares organisms has something to teach about them.
        taxa = _HOSTS if _compares(paper.text, lexicon) else frozenset()
        answers = [Answer(taxa, genes=own) if own else Answer() for own in genes]
        yield Lesson(pmid, RECORDED, paper, answers, 0.7)


def _compares(text: str, lexicon: Lexicon) -> bool:
    cues = find_cues(text, distinct_words(text), lexicon)
    others = [one for one in cues if one.organism.group is not Group.MAMMAL]
    return bool(others) and (len(others) < len(cues) or bool(_COMPARES.search(text)))


def _is_hint(cue: Cue) -> bool:
    """Papers that do not name their organism still say "plants" and "viral", but not "yeast"."""
    return cue.is_vague and cue.organism.group is not Group.FUNGUS


def _is_evident(abstract: OnOneOrganism) -> bool:
    if _is_pathogen(abstract.organism, abstract.text):
        return True
    own = [cue for cue in abstract.cues if cue.role is Role.SUBJECT]
    is_prominent = len(own) > 1 or any(cue.span.start < 150 for cue in own)
    may_be_tool = abstract.organism.group in (Group.BACTERIUM, Group.FUNGUS, Group.VERTEBRATE)
    return (is_prominent or not may_be_tool) and not _COMPARES.search(abstract.text)


def _of_pathogen_or_host(name: str, pathogen: Organism, lexicon: Lexicon) -> Answer:
    own, human = standing(name, pathogen, lexicon), standing(name, HUMAN, lexicon)
    if is_established(name, lexicon) and not own.known and len(name) > 2:
        return Answer(_HOSTS)
    if own.known == 1 and not (human.official and human.spelt):
        return Answer(frozenset([pathogen.taxon]))
    is_like_own = pathogen.group is Group.BACTERIUM and re.fullmatch("[A-Z][a-z]{2}[A-Z]", name)
    return Answer(frozenset([pathogen.taxon])) if is_like_own and not human.known else Answer()


def without_cues(text: str, cues: Iterable[Cue]) -> str:
    """Offsets stay."""
    for (start, end), *_ in cues:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def varied(lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    """Each, a few of its sentences, and sometimes those after another organism's opening."""
    openings = [
        _excerpt(one, 1, 1)
        for one in lessons
        if one.corpus == "evident" and len(one.paper.sentences) > 1
    ]
    for lesson in (one for one in lessons if one.paper.names):
        yield lesson
        if lesson.corpus == RECORDED:
            continue
        first = random.randrange(len(lesson.paper.sentences))
        excerpt = _excerpt(lesson, first, random.choice((1, 1, 2)))
        if not _RODENT.search(excerpt.paper.text):  # then it teaches the default, which is human
            answers = [
                one._replace(taxa=_HOSTS) if one.taxa & _HOSTS - {HUMAN.taxon} else one
                for one in excerpt.answers
            ]
            excerpt = excerpt._replace(answers=answers)
        if excerpt.paper.names:
            yield excerpt._replace(weight=lesson.weight * 0.6)
            is_stated = re.search("human|mouse|mice|cells|patient", excerpt.paper.text)
            if lesson.corpus not in ("evident", "unnamed") and is_stated and random.random() < 0.5:
                yield _joined(random.choice(openings), excerpt._replace(weight=0.3))


def _excerpt(lesson: Lesson, first: int, count: int) -> Lesson:
    """It starts with a space, as a record without a title does."""
    sentences = lesson.paper.sentences[first : first + count]
    within = Span(sentences[0].start, sentences[-1].end)
    return _moved(lesson, " " + within.of(lesson.paper.text), within.contains, 1 - within.start)


def _joined(first: Lesson, second: Lesson) -> Lesson:
    text = first.paper.text + second.paper.text
    second = _moved(second, text, lambda _: True, len(first.paper.text))
    a, b = first.paper, second.paper
    parts = [*a.sentences, *b.sentences], [*a.names, *b.names], [*a.abbreviations, *b.abbreviations]
    return second._replace(paper=Named(text, *parts), answers=[*first.answers, *second.answers])


def _moved(lesson: Lesson, text: str, is_kept: Callable[[Span], bool], by: int) -> Lesson:
    def moved(span: Span) -> Span:
        return Span(span.start + by, span.end + by)

    _, sentences, names, abbreviations, _ = lesson.paper
    paper = Named(
        text,
        [moved(one) for one in sentences if is_kept(one)],
        [one._replace(span=moved(one.span)) for one in names if is_kept(one.span)],
        [Abbreviation(*map(moved, one)) for one in abbreviations if is_kept(one.short)],
    )
    kept = [own for one, own in zip(names, lesson.answers, strict=True) if is_kept(one.span)]
    return lesson._replace(paper=paper, answers=kept)
