"""A protein's identifier, as cards, databases and their addresses write it."""

import re
from contextlib import suppress

from extraction.errors import UserError
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.lookup import typed_protein, with_accession
from extraction.proteins.organisms import HUMAN

_LABEL = re.compile(
    r"(?i)^(uniprot(?:kb)?|(?:ncbi|entrez) ?gene|gene(?: ?id)?|entrez|hgnc|mgi|rgd|sgd|famplex"
    r"|pombase|flybase|wormbase|tair|zfin|xenbase|ecocyc)(?: id)?[ :]+(?=\S+$)"
)
_ADDRESS = re.compile(
    r"(?i)\S*(?:uniprot\.org/uniprot(?:kb)?|nih\.gov/gene|hgnc_id|jax\.org/marker)/([\w:-]+)\S*"
    r"|(?:sp|tr)\|([\w-]+)\|\S*"  # a FASTA header, as proteomics software gives it
)


def proteins_identified_by(lexicon: Lexicon, text: str) -> list[Protein]:
    """An accession that the lexicon lacks gives the protein that a curator may have made of it."""
    if address := _ADDRESS.fullmatch(text):
        text = address[1] or address[2]
    text = _LABEL.sub(lambda label: re.sub(r"(?i)entrez ?gene", "entrez", label[1]) + ":", text)
    if found := with_accession(lexicon, text):
        return found
    if not text.isdecimal():  # which is more likely a PMID
        with suppress(UserError):
            return [typed_protein(lexicon, text, text, HUMAN)]
    return []
