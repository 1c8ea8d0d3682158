"""Fits the choice of a paper's organisms, of each name's organism, and of its gene."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import expm1, log1p
from pathlib import Path
from zlib import crc32

from extraction.proteins.candidates import NO_GENE
from extraction.proteins.grounding import Reading
from extraction.proteins.lexicon import Lexicon, load_lexicon
from extraction.proteins.mentions import load_tagger
from extraction.proteins.models import GroundingModels
from extraction.proteins.organism_topics import OrganismTopics
from extraction.proteins.organisms import BY_TAXON, HUMAN, Organism
from extraction.proteins.ranking import Features
from extraction.training.grounding.fitting import Choice, fit_ranker, fit_topics
from extraction.training.grounding.lessons import (
    RECORDED,
    Answer,
    Lesson,
    evident_lessons,
    labelled_lessons,
    on_one_organism,
    recorded_lessons,
    varied,
)

FOLDS = 3


def train_grounding(data: Path, out: Path) -> None:
    course = Course(data)
    course.models(course.lessons).save(out / "grounding.npz")


def fold_of(pmid: str, folds: int) -> int:
    return crc32(pmid.encode()) % folds


class Course:
    """All that does not change from one fold of a cross-validation to the next."""

    def __init__(self, data: Path) -> None:
        tagger, lexicon = load_tagger(), load_lexicon()
        labelled = list(labelled_lessons(data, tagger, lexicon))
        known = {one.pmid for one in labelled}
        labelled += (
            one for one in recorded_lessons(data, tagger, lexicon) if one.pmid not in known
        )
        abstracts = list(on_one_organism(data, lexicon))
        known = {one.pmid for one in labelled if any(own.taxa for own in one.answers)}
        others = [one for one in abstracts if one.pmid not in known]
        self.lessons = list(varied([*labelled, *evident_lessons(others, tagger, lexicon)]))
        self._topics = fit_topics(abstracts)
        # A lesson gets its topic from a model that has not seen it.
        self.blind_topics = [
            fit_topics([one for one in abstracts if fold_of(one.pmid, FOLDS) != fold])
            for fold in range(FOLDS)
        ]

    def models(self, lessons: Sequence[Lesson]) -> GroundingModels:
        lexicon = load_lexicon()
        read = [
            (one, Reading(one.paper, lexicon), self.blind_topics[fold_of(one.pmid, FOLDS)])
            for one in lessons
        ]
        paper = fit_ranker([choice for one in read for choice in _paper_choices(*one)])
        species = [
            choice
            for lesson, reading, topics in read
            for choice in _species_choices(lesson, reading, reading.setting.chances(topics, paper))
        ]
        genes = [choice for one, own, _ in read for choice in _gene_choices(one, own, lexicon)]
        return GroundingModels(self._topics, paper, fit_ranker(species), fit_ranker(genes, 0.5))


def _of_species(lesson: Lesson, members: Sequence[int]) -> Answer | None:
    """The usual answer for these mentions."""
    answers = (lesson.answers[index]._replace(genes=None) for index in members)
    return next((one for one, _ in Counter(answers).most_common() if one != Answer()), None)


def _paper_choices(lesson: Lesson, reading: Reading, topics: OrganismTopics) -> Iterator[Choice]:
    answers = Counter(filter(None, (_of_species(lesson, one.members) for one in reading.groups)))
    options = reading.setting.features(topics) if answers else []
    for answer, count in answers.items():
        are_right = list(map(answer.allows, reading.setting.organisms))
        yield Choice(options, are_right, lesson.weight * count / answers.total())


def _species_choices(
    lesson: Lesson, reading: Reading, paper: Mapping[Organism, float]
) -> Iterator[Choice]:
    # The names of one paper are not so many independent examples.
    weight = lesson.weight / len(reading.groups) ** 0.5
    for group in reading.groups:
        for question in reading.owners.questions(group.members):
            if answer := _of_species(lesson, question.members):
                options = reading.owners.options(question, paper)
                yield Choice([*options.values()], [*map(answer.allows, options)], weight)


def _gene_choices(lesson: Lesson, reading: Reading, lexicon: Lexicon) -> Iterator[Choice]:
    for group in reading.groups:
        answers = [one for i in group.members if (one := lesson.answers[i]).genes is not None]
        ids = {gene for one in answers for gene in one.genes or ()}
        right = {protein for gene in ids if (protein := lexicon.with_ncbi_gene(gene))}
        if not answers or (ids and not right):
            continue
        taxon = min((one.taxon for one in right), key=lambda t: (t != HUMAN.taxon, t), default=0)
        options = reading.candidates.of(group, BY_TAXON.get(taxon, HUMAN))
        genes = {one: features for one, features in options.items() if not one.is_family}
        is_family = any(one.is_family and "from famplex" in own for one, own in options.items())
        are_right = [one in right for one in genes]
        if lesson.corpus == RECORDED:  # which says nothing of names that are no gene's
            yield Choice([*map(_unseen, genes.values(), are_right)], are_right, lesson.weight)
        elif genes and not is_family:
            yield Choice(
                [*genes.values(), NO_GENE], [*are_right, not any(are_right)], lesson.weight
            )


def _unseen(features: Features, is_right: bool) -> Features:
    """As if the lexicon had not counted this paper."""
    name = "curated" if is_right else "rivals curated"
    count = max(expm1(2 * features.get(name, 0)) - 1, 0)
    return features | {name: log1p(count) / 2, "topic": 0, "topic behind": 0}
