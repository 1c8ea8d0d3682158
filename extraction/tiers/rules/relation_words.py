"""The relation words of Lee et al.'s Table 1, with their classes, and a few of the same kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

ACTIVATION, DEACTIVATION = "activation", "deactivation"
CREATING_BOND, BREAKING_BOND, SIGNALING = "creating bond", "breaking bond", "signaling"

_RARER_ADDITIONS = (
    "acyl adenylyl ampyl citrullin crotonyl farnesyl fucosyl geranylgeranyl glcnacyl glutamyl "
    "glutathionyl isgyl lactyl myristoyl nitrosyl paryl prenyl ribosyl sialyl succinyl ufmyl"
)
_RARER_REMOVALS = "acyl amid isgyl neddyl palmitoyl succinyl sumoyl"
# Class, type, and the words: a verb with its nouns after slashes. "+" marks what Table 1 lacks.
_TABLE = (
    (
        ACTIVATION,
        "activation",
        "activate/activation stimulate/stimulation catalyze/catalysis coactivate/coactivation "
        "reactivate/reactivation",
    ),
    (
        ACTIVATION,
        "increase",
        "increase/increase induce/induction initiate/initiation promote/promotion "
        "upregulate/upregulation potentiate/potentiation",
    ),
    (ACTIVATION, "binding", "precipitate/precipitation"),
    (
        DEACTIVATION,
        "inhibition",
        "block/blockade inactivate/inactivation inhibit/inhibition interfere/interference "
        "antagonize/antagonism obstruct/obstruction",
    ),
    (
        DEACTIVATION,
        "decrease",
        "decrease/decrease downregulate/downregulation reduce/reduction repress/repression "
        "suppress/suppression",
    ),
    (DEACTIVATION, "degradation", "degrade/degradation"),
    (
        CREATING_BOND,
        "binding",
        "associate/association link/linkage dimerize/dimerization/dimer "
        "heterodimerize/heterodimerization/heterodimer crystalize/crystalization assemble/assembly "
        "polymerize/polymerization bond/bond oligomerize/oligomerization bind/binding "
        "complex/complex form/formation conjugate/conjugation couple/coupling "
        "+crystallize/crystallization +coimmunoprecipitate/coimmunoprecipitation "
        "+coprecipitate/coprecipitation +copurify/copurification +crosslink/crosslinking "
        "+recruit/recruitment",
    ),
    (
        CREATING_BOND,
        "phosphorylation",
        "phosphorylate/phosphorylation +transphosphorylate/transphosphorylation "
        "+hyperphosphorylate/hyperphosphorylation",
    ),
    (
        CREATING_BOND,
        "methylation",
        "methylate/methylation +monomethylate/monomethylation +dimethylate/dimethylation "
        "+trimethylate/trimethylation",
    ),
    (CREATING_BOND, "glycosylation", "glycosylate/glycosylation"),
    (CREATING_BOND, "acetylation", "acetylate/acetylation"),
    (
        CREATING_BOND,
        "ubiquitination",
        "+ubiquitinate/ubiquitination +ubiquitylate/ubiquitylation "
        "+polyubiquitinate/polyubiquitination +monoubiquitinate/monoubiquitination",
    ),
    (CREATING_BOND, "sumoylation", "+sumoylate/sumoylation"),
    (CREATING_BOND, "neddylation", "+neddylate/neddylation"),
    (CREATING_BOND, "palmitoylation", "+palmitoylate/palmitoylation"),
    (CREATING_BOND, "hydroxylation", "+hydroxylate/hydroxylation"),
    (
        CREATING_BOND,
        "modification",
        " ".join(f"+{stem}ate/{stem}ation" for stem in _RARER_ADDITIONS.split()),
    ),
    (
        BREAKING_BOND,
        "modification",
        " ".join(f"+de{stem}ate/de{stem}ation" for stem in _RARER_REMOVALS.split()),
    ),
    (BREAKING_BOND, "cleavage", "cleave/cleavage sever/severing"),
    (
        BREAKING_BOND,
        "dissociation",
        "unbind/unbinding depolymerize/depolymerization dissociate/dissociation "
        "disassemble/disassembly",
    ),
    (BREAKING_BOND, "dephosphorylation", "dephosphorylate/dephosphorylation"),
    (BREAKING_BOND, "demethylation", "demethylate/demethylation"),
    (BREAKING_BOND, "deacetylation", "deacetylate/deacetylation"),
    (BREAKING_BOND, "deglycosylation", "deglycosilate +deglycosylate/deglycosylation"),
    (
        BREAKING_BOND,
        "deubiquitination",
        "+deubiquitinate/deubiquitination +deubiquitylate/deubiquitylation",
    ),
    (
        SIGNALING,
        "binding",
        "interact/interaction react/reaction contact/contact recognize/recognition",
    ),
    (
        SIGNALING,
        "regulation",
        "mediate/mediation modulate/modulation participate/participation regulate/regulation "
        "control/control respond/response encode stabilize/stabilization "
        "destabilize/destabilization target/targeting",
    ),
)
_BRITISH_S = re.compile(r"(?<=\w\w[iy])s(?=(e[sd]?|ing|ations?)$)")
_IRREGULAR = {
    "bind": ("bound",),
    "unbind": ("unbound",),
    "control": ("controlled", "controlling"),
    "complex": ("complexes",),
    "repress": ("represses",),
    "suppress": ("suppresses",),
    "copurify": ("copurifies", "copurified"),
}

# The prepositions that introduce a word's partner; a word without any takes a direct object.
# "A binds in B cells" and "A is activated with B" name no partner.
_PARTNER_PREPOSITIONS = {
    "with": "interact associate dimerize heterodimerize oligomerize polymerize assemble complex "
    "bind bond link couple conjugate crosslink react contact interfere precipitate crystalize "
    "crystallize coimmunoprecipitate coprecipitate copurify",
    "to": "bind bond link couple conjugate crosslink recruit respond associate complex",
    "into": "recruit",
    "from": "dissociate unbind",
    "in": "participate",
}
# With these, "A and B interact" and "the interaction of A and B" mean "with each other".
_RECIPROCAL = (
    "interact associate dimerize heterodimerize complex bind dissociate coimmunoprecipitate "
    "coprecipitate copurify"
)


@dataclass(frozen=True)
class RelationWord:
    verb: str
    word_class: str
    type: str
    partner_labels: tuple[str, ...]
    is_reciprocal: bool

    @property
    def is_directed(self) -> bool:
        return self.type not in ("binding", "dissociation")


def is_physical(type_: str) -> bool:
    """The other types may work through any number of other proteins."""
    return type_ not in ("activation", "inhibition", "increase", "decrease", "regulation")


def is_recorded(type_: str) -> bool:
    """Whether a database would call it physical. To degrade B, A need not touch it."""
    return is_physical(type_) and type_ != "degradation"


def verb_named(word: str) -> RelationWord | None:
    return _VERBS.get(_plain(word))


def noun_named(word: str) -> RelationWord | None:
    return _NOUNS.get(_plain(word))


SUBSTRATE = RelationWord("substrate", CREATING_BOND, "modification", (), is_reciprocal=False)
TYPES = tuple(sorted({SUBSTRATE.type, *(row[1] for row in _TABLE)}))


@lru_cache(maxsize=50_000)
def word_named(word: str) -> RelationWord | None:
    return verb_named(word) or noun_named(word)


@lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    """Without case, hyphen or British spelling: "Co-activates", "stabilisation"."""
    return _BRITISH_S.sub("z", word.lower().replace("-", ""))


def _entries() -> Iterator[tuple[RelationWord, list[str]]]:
    for word_class, type_, words in _TABLE:
        for verb, *nouns in (entry.lstrip("+").split("/") for entry in words.split()):
            labels = tuple(
                f"prep_{preposition}"
                for preposition, verbs in _PARTNER_PREPOSITIONS.items()
                if verb in verbs.split()
            )
            yield RelationWord(verb, word_class, type_, labels, verb in _RECIPROCAL.split()), nouns


def _conjugated(verb: str) -> tuple[str, ...]:
    stem = verb.removesuffix("e")
    return (verb, f"{verb}s", f"{stem}ed", f"{stem}ing", *_IRREGULAR.get(verb, ()))


_VERBS = {form: word for word, _ in _entries() for form in _conjugated(word.verb)}
_NOUNS = {
    noun + ending: word
    for word, nouns in _entries()
    for noun in nouns
    for ending in ("", "es" if noun.endswith("x") else "s")
}
