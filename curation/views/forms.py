"""What a vote, or an added interaction, may say."""

from django import forms

from curation.actions.votes import Extras
from curation.models.relations import Evidence, Kind, Verdict
from curation.models.votes import Reason
from curation.queries.filters import PARAMETERS

TYPES = [("", "Not stated"), *((one, one) for one in PARAMETERS["type"].choices)]


class VoteForm(forms.Form):
    verdict = forms.ChoiceField(choices=Verdict)
    reason = forms.ChoiceField(choices=[("", "None given"), *Reason.choices], required=False)
    note = forms.CharField(max_length=1000, required=False)
    type = forms.ChoiceField(choices=TYPES, required=False)
    agent_start = forms.IntegerField(required=False, label="Direction")

    def extras(self, evidence: Evidence) -> Extras:
        said, starts = self.cleaned_data, (evidence.a_start, evidence.b_start)
        agent_start = said["agent_start"] if said["agent_start"] in starts else None
        kind = Kind(type=said["type"], agent_start=agent_start) if "type" in self.data else None
        return Extras(said["reason"], said["note"], kind)


class InteractionForm(forms.Form):
    first = forms.CharField(max_length=100, label="First name")
    second = forms.CharField(max_length=100, label="Second name")
    first_protein = forms.CharField(max_length=300, label="What the first name means")
    second_protein = forms.CharField(max_length=300, label="What the second name means")
    first_taxon = forms.IntegerField(required=False, label="The first name's organism")
    second_taxon = forms.IntegerField(required=False, label="The second name's organism")
    type = forms.ChoiceField(choices=TYPES, required=False)
    first_acts = forms.BooleanField(required=False)


def first_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}"
