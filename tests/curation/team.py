"""A signed-in curator, who sends what the pages send."""

import csv
import io

from django.contrib.auth.models import User
from django.test import Client

from curation.models.papers import Abstract
from curation.models.proteins import Correction
from curation.models.relations import Evidence
from curation.models.votes import Vote
from curation.review.queue import Queue

TABLE = b"symbol,ncbi_gene\nRAD98,900001\nMCM99,900002"


class Browser(Client):
    def __init__(self, name):
        super().__init__()
        self.user = User.objects.create(username=name, is_superuser=name == "admin")
        self.force_login(self.user)

    def send(self, url, **fields):
        return self.post(url, fields, follow=True, headers={"HX-Request": "true"})

    def vote(self, evidence, verdict, query="", **fields):
        url = f"/evidence/{evidence.id}/vote/?{query}"
        return self.send(url, verdict=verdict, override=1, **fields)

    def reject_all(self, evidence):
        relation = Evidence.objects.get(id=evidence.id).relation
        return self.send(f"/relations/{relation.id}/reject/", through=relation.newest)

    def correct(self, evidence, protein, name="second", **fields):
        url = f"/evidence/{evidence.id}/correction/"
        return self.send(url, name=name, protein=protein, **fields)

    def undo_correction(self):
        latest = Correction.objects.filter(undone_by=None).latest("id")
        return self.send(f"/corrections/{latest.id}/undo/")

    def undo(self):
        return self.send(f"/votes/{Vote.objects.standing().filter(user=self.user)[0].id}/undo/")

    def add(self, first, second, **fields):
        """As the form does: with the first sentence that it offers, and the paper's organism."""
        url, names = (
            f"/abstracts/{Abstract.objects.latest('id').id}/add/",
            {"first": first, "second": second},
        )
        form = self.get(url, names).context
        taxa = {f"{side}_taxon": form["taxon"] or "" for side in names}
        return self.send(url, **{"place": form["places"][0][0], **taxa, **fields})

    def load(self, table=TABLE, **fields):
        form = {"file": io.BytesIO(table), "organism": "yeast", **fields}
        return self.post("/names/tables/", form, follow=True)

    def exported(self, query=""):
        content = self.get(f"/export/interactions.csv?{query}").getvalue().decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(content)))

    def tabs(self):
        return {tab: count for tab, count in Queue(self.user.id).counts().items() if count}
