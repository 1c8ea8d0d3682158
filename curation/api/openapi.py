"""The API as an OpenAPI document. The reference page is drawn from it."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from curation.api.relations import AFTER, MOST_EVIDENCE, PAGE_SIZE
from curation.exports.formats import FORMATS
from curation.exports.selection import PARAMETERS
from curation.queries.imports import State
from curation.queries.parameters import Parameter

Json = dict[str, Any]


def _field(kind: str, description: str) -> Json:
    """A kind is a JSON type or the name of a schema; "?" allows null, and "[]" makes a list."""
    if kind.endswith("[]"):
        return {"type": "array", "items": _field(kind[:-2], ""), "description": description}
    if kind[0].isupper():
        return {"$ref": f"#/components/schemas/{kind}", "title": kind, "description": description}
    return {"type": [kind[:-1], "null"] if "?" in kind else kind, "description": description}


def _object(**fields: tuple[str, str]) -> Json:
    return {
        "type": "object",
        "properties": {name: _field(*field) for name, field in fields.items()},
        "additionalProperties": False,
    }


def _json(schema: str) -> Json:
    return {"application/json": {"schema": _field(schema, "")}}


def _parameters(parameters: Mapping[str, Parameter], place: str = "query") -> list[Json]:
    return [
        {
            "name": name,
            "in": place,
            "required": place == "path",
            "description": one.description,
            "schema": {"type": "integer" if one.is_number else "string"}
            | ({"enum": list(one.choices)} if one.choices else {}),
        }
        for name, one in parameters.items()
    ]


def _operation(name: str, summary: str, status: int, answer: str, content: Json) -> Json:
    failure = "400 bad input, 401 no valid token, 403 not allowed, 404 not found."
    return {
        "operationId": name,
        "summary": summary,
        "responses": {
            str(status): {"description": answer, "content": content},
            "4XX": {"description": failure, "content": _json("Error")},
        },
    }


_OPTIONS = {
    "full_text": ("boolean", "Also fetch the papers' full texts from PMC."),
    "refresh": ("boolean", "Fetch stored papers again."),
    "annotations": ("boolean", "Use a PubTator or BioC file's own protein annotations."),
}
_SCHEMAS = {
    "Source": _object(
        pmids=("string[]", "PubMed IDs or PMC IDs to fetch. Give one of pmids, query and text."),
        query=("string", "A PubMed search, all of whose hits are fetched."),
        text=("string", "Abstracts in any format that can be pasted."),
        **_OPTIONS,
    )
    | {"minProperties": 1},
    "Upload": _object(
        file=("string", "A file in any format that can be uploaded."),
        encoding=("string", "Of text that is not Unicode, as gbk. It corrects an earlier reading."),
        **_OPTIONS,
    ),
    "Import": _object(
        id=("integer", "For the import filter."),
        name=("string", "Of the file, or the start of what was sent."),
        finished=("boolean", "Whether nothing is left to read, fetch or extract."),
        state=("string", f"One of {', '.join(State)}."),
        cancelled=("boolean", "Whether a curator has stopped it."),
        records=("integer", "Read so far."),
        done=("integer", "Of those records."),
        outcomes=("object", "The number of records, and of full texts, with each outcome."),
        remarks=("string[]", "On what the file held besides records."),
        doubtful_words=("string[]", "As read from text that is not Unicode. If wrong, see Upload."),
        error=("string?", "Why it stopped or failed, or why the latest request to PubMed failed."),
    ),
    "Page": _object(
        relations=("Relation[]", f"Up to {PAGE_SIZE}, by id."),
        next=("string?", "The address of the next page."),
    ),
    "Relation": _object(
        id=("integer", "As in the address of its page."),
        a=("Protein", "One of the two."),
        b=("Protein", "The other."),
        status=("string", "As in the status filter."),
        papers=("integer", "That support it, whatever the filters."),
        known=("boolean", "Whether a file of known interactions has the pair."),
        novelty=("string", "known, new, or unchecked where no such file covers its organisms."),
        evidence=("Evidence[]", f"Up to {MOST_EVIDENCE} sentences, the highest score first."),
        unreviewed_pmids=(
            "string[]",
            "Papers that support an accepted relation, but were not judged.",
        ),
        more_evidence=("boolean", "Whether there are more. The sentences export has all."),
    ),
    "Protein": _object(
        key=("string", "Equal for the same protein. Starts with name: if it is not identified."),
        protein=("string", "Its symbol."),
        name=("string?", "Its full name."),
        hgnc=("string?", "HGNC ID."),
        ncbi_gene=("string?", "NCBI Gene ID."),
        uniprot=("string?", "UniProt accession."),
        famplex=("string?", "FamPlex ID, for a family or a complex."),
        species=("string?", "Null for a family."),
        taxon=("string?", "NCBI Taxonomy ID."),
    ),
    "Evidence": _object(
        evidence=("integer", "Its id."),
        pmid=("string?", "Null for a text without one."),
        sentence=("string", "As in the paper."),
        mention_a=("string", "The name that the sentence gives a."),
        mention_b=("string", "The name that it gives b."),
        type=("string?", "As in the type filter."),
        agent=("string?", "a or b: the one that acts on the other."),
        claim=("string", "asserted, negated, hedged or cited."),
        verdict=("string?", "accepted or rejected."),
        found_by=("string", "The rule, or else the tier."),
        tier=("string", "As in the tier filter."),
        score=("number", "From 0 to 1."),
        retracted=("boolean", "Whether the paper is."),
        species_source_a=("string?", "stated, assumed or set by a curator."),
        species_source_b=("string?", "The same for b."),
        section=("string", "Of the paper, as in the section filter."),
        figure=("string?", "That the sentence points to."),
        notes=("string?", "Of the votes that accepted it."),
        methods=("string?", "Of its experiments, as one text."),
        biogrid_evidence=("string?", "Their evidence codes at BioGRID, as one text."),
        experiments=("Experiment[]", "Those that a curator has confirmed."),
    ),
    "Experiment": _object(
        method=("string?", "The name of the PSI-MI detection method."),
        method_id=("string?", "Its ID, such as MI:0018."),
        biogrid_evidence=("string?", "BioGRID's evidence code for it."),
        bait=("string?", "a or b. The other is the prey."),
        host=("string?", "The system in which it was done."),
        figure=("string?", "That shows it."),
        feature=("string?", "A site, mutation or region."),
        feature_of=("string?", "a or b."),
        effect=("string?", "Of the feature on the interaction."),
        note=("string?", "The curator's."),
    ),
    "Error": _object(error=("string", "What is wrong, in a sentence.")),
}
_SCHEMAS["Upload"]["properties"]["file"]["format"] = "binary"
_ID = Parameter("", "As returned when the import was started.", is_number=True)
_FORMAT = Parameter("", "As on the Export page.", tuple(FORMATS))
_FILES = {one.content_type.partition(";")[0]: dict[str, str]() for one in FORMATS.values()}
_PATHS = {
    "/api/imports": {
        "post": _operation(
            "startImport",
            "Start an import; needs a curator",
            202,
            "It has started.",
            _json("Import"),
        )
        | {
            "requestBody": {
                "required": True,
                "content": _json("Source")
                | {"multipart/form-data": {"schema": _field("Upload", "")}},
            }
        }
    },
    "/api/imports/{id}": {
        "get": _operation("getImport", "Follow an import", 200, "Its progress.", _json("Import"))
        | {"parameters": _parameters({"id": _ID}, "path")}
    },
    "/api/relations": {
        "get": _operation(
            "listRelations", "List relations with their evidence", 200, "One page.", _json("Page")
        )
        | {"parameters": _parameters({**PARAMETERS, "after": AFTER})}
    },
    "/api/exports/{format}": {
        "get": _operation(
            "export",
            "Export",
            200,
            "The file. The header Left-Out counts any sentences that it lacks.",
            _FILES,
        )
        | {"parameters": _parameters({"format": _FORMAT}, "path") + _parameters(PARAMETERS)}
    },
}
DOCUMENT = {
    "openapi": "3.1.0",
    "info": {"title": "PPI Curator", "version": "1"},
    "security": [{"token": []}],
    "paths": _PATHS,
    "components": {
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        "schemas": _SCHEMAS,
    },
}


@login_not_required
@require_safe
def document(request: HttpRequest) -> JsonResponse:
    """Needs no token: it says nothing of what is stored."""
    return JsonResponse(DOCUMENT)
