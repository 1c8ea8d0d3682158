"""Made 0.3.0.zip. It runs in a checkout of that release, with an empty PPI_DATA_DIR:

./run shell < make_0_3_0.py && ./run backup 0.3.0.zip
"""

import io
import json

from curation.actions.correcting import correct
from curation.actions.importing import start_import
from curation.actions.policy import require_two_votes
from curation.actions.voting import reject_relation, undo, vote_on_evidence
from curation.actions.work import do_some_work
from curation.models.tiers import Learning
from django.contrib.auth.models import User
from django.core.management import call_command

from curation.actions.gene_tables import load_gene_table
from curation.models.relations import Evidence
from curation.models.votes import Vote
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.organisms import YEAST

STUDY = (
    "The adaptor CRKL binds DOCK2 in resting lymphocytes, and the two stay together after the "
    "cells are stimulated. We mapped the contact to a short stretch near the amino terminus."
)
TEXTS = {
    1: "In budding yeast, Cdc42 binds Ste20. Thus Ste20 binds Cdc42 at the tip.",
    2: "In budding yeast, Cdc24 binds Bem1.",
    3: "SOS1 binds p150.",
    4: "MDM2 binds TP53.",
    5: "JAK2 binds STAT3.",
    6: "BCL2 binds BAX. Here BAX binds BCL2.",
    7: "CDK4 binds CCND1.",
    8: "SMAD2 binds SMAD4.",
    9: "BRCA1 binds BARD1.",
    10: "In budding yeast, Sic1 binds Cdc28.",
    11: "GRB2 binds EGFR.",
}


def work():
    while do_some_work():
        pass


def upload(*records):
    start_import("papers.jsonl", io.BytesIO("\n".join(map(json.dumps, records)).encode()), admin)
    work()


def sentence(pmid):
    return Evidence.objects.filter(paper__pmid=99000100 + pmid, is_active=True).earliest("id")


def fix(user, pmid, name, key):
    side = "a" if sentence(pmid).a_name == name else "b"
    correct(user, sentence(pmid), side, load_lexicon().protein(key))


def reject_all(user, pmid):
    reject_relation(user, sentence(pmid).relation_id, sentence(pmid).relation.newest)


call_command("migrate", verbosity=0)
admin = User.objects.create_superuser("admin")
first, second = User.objects.create_user("first"), User.objects.create_user("second")
upload(*({"pmid": 99000100 + number, "abstract": text} for number, text in TEXTS.items()))

vote_on_evidence(first, sentence(1), "accepted")
reject_all(first, 2)
vote_on_evidence(first, sentence(3), "accepted")
fix(second, 3, "p150", "HGNC:8979")
vote_on_evidence(first, sentence(4), "accepted")
fix(second, 4, "MDM2", "HGNC:6974")
vote_on_evidence(first, sentence(5), "accepted")
vote_on_evidence(second, sentence(5), "rejected")
vote_on_evidence(admin, sentence(5), "accepted", as_ruling=True)
reject_all(second, 6)
vote_on_evidence(first, sentence(7), "accepted")
fix(first, 7, "CDK4", "HGNC:1777")
vote_on_evidence(first, sentence(10), "accepted")
table = b"symbol,ncbi_gene\nCDC42,850930\nSTE20,856382\nCDC24,851190\nBEM1,852499"
load_gene_table(admin, io.BytesIO(table), YEAST)
work()

# One work, three times.
upload({"pmid": 99000120, "title": "CRKL in lymphocytes.", "abstract": STUDY})
upload({"abstract": STUDY}, {"title": "CRKL in lymphocytes", "abstract": STUDY})
copies = Evidence.objects.filter(a_name__in=("CRKL", "DOCK2")).order_by("id")
vote_on_evidence(first, copies[1], "accepted")
vote_on_evidence(second, copies[2], "accepted")

require_two_votes(True)
vote_on_evidence(first, sentence(8), "accepted")
vote_on_evidence(second, sentence(8), "rejected")
undo(second, Vote.objects.latest("id"))
vote_on_evidence(second, sentence(8), "accepted")
reject_all(first, 9)
Learning.objects.create(
    user=admin, is_finished=True, is_better=True, is_in_use=True, weights={"bias": 0.1}
)
