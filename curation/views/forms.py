"""What a vote, or an added interaction, may say."""

from typing import cast

from django import forms

from curation.actions.votes import Extras
from curation.models.experiments import FIELDS, StoredExperiment
from curation.models.relations import Evidence, Kind, Verdict
from curation.models.votes import Reason
from curation.queries.filters import PARAMETERS
from extraction.methods import EFFECTS, host, method, search_methods

TYPES = [("", "Not stated"), *((one, one) for one in PARAMETERS["type"].choices)]


MOST_EXPERIMENTS = 20
_PLACES = [(one, one) for one in ("", "first", "second")]
_TYPED = (*FIELDS, "search")


class ExperimentForm(forms.Form):
    method = forms.CharField(max_length=10, required=False)
    search = forms.CharField(max_length=100, required=False)  # what was typed to find the method
    bait = forms.ChoiceField(choices=_PLACES, required=False)
    host = forms.CharField(max_length=100, required=False)
    figure = forms.CharField(max_length=50, required=False)
    feature = forms.CharField(max_length=100, required=False, label="Site or mutation")
    feature_of = forms.ChoiceField(choices=_PLACES, required=False)
    effect = forms.ChoiceField(choices=[(one, one) for one in ("", *EFFECTS)], required=False)
    note = forms.CharField(max_length=1000, required=False)

    def stored(self) -> StoredExperiment:
        if not self.is_valid():
            raise forms.ValidationError(
                first_error(self) if self.errors else "They cannot be read."
            )
        said = self.cleaned_data
        if said["method"] and not method(said["method"]):
            raise forms.ValidationError(f"{said['method']} is no PSI-MI detection method.")
        # Enter may come before the list has followed the typing, and would save another method.
        if said["search"] and method(said["method"]) not in search_methods(said["search"]):
            raise forms.ValidationError(f"Choose the method for “{said['search']}” from the list.")
        if known := host(said["host"]):
            said["host"] = known.name
        if not said["feature"]:
            said["feature_of"] = said["effect"] = ""
        return cast(StoredExperiment, {name: said[name] for name in FIELDS})


class VoteForm(forms.Form):
    verdict = forms.ChoiceField(choices=Verdict)
    reason = forms.ChoiceField(choices=[("", "None given"), *Reason.choices], required=False)
    note = forms.CharField(max_length=1000, required=False)
    type = forms.ChoiceField(choices=TYPES, required=False)
    agent_start = forms.IntegerField(required=False, label="Direction")
    experiments = forms.JSONField(required=False)  # those that were on screen

    def clean_experiments(self) -> list[StoredExperiment] | None:
        if "edited" in self.data:
            columns = [self.data.getlist(f"experiment_{name}") for name in _TYPED]  # type: ignore[attr-defined]
            rows = [dict(zip(_TYPED, row, strict=True)) for row in zip(*columns, strict=False)]
        elif "experiments" in self.data:
            rows = self.cleaned_data["experiments"] or []
        else:
            return None
        if not isinstance(rows, list) or len(rows) > MOST_EXPERIMENTS:
            raise forms.ValidationError(f"A sentence may have up to {MOST_EXPERIMENTS}.")
        experiments = [
            ExperimentForm(row if isinstance(row, dict) else None).stored() for row in rows
        ]
        return [
            one
            for n, one in enumerate(experiments)
            if any(one.values()) and one not in experiments[:n]
        ]

    def extras(self, evidence: Evidence) -> Extras:
        said, starts = self.cleaned_data, (evidence.a_start, evidence.b_start)
        agent_start = said["agent_start"] if said["agent_start"] in starts else None
        kind = Kind(type=said["type"], agent_start=agent_start) if "type" in self.data else None
        is_edited = "edited" in self.data or (
            said["experiments"] == [] and bool(evidence.suggested)
        )
        return Extras(said["reason"], said["note"], kind, said["experiments"], is_edited)


class InteractionForm(forms.Form):
    place = forms.RegexField(r"^\d{1,9}( \d{1,9}){3}$", label="The sentence")  # of the two names
    first_protein = forms.CharField(max_length=300, label="What the first name means")
    second_protein = forms.CharField(max_length=300, label="What the second name means")
    first_taxon = forms.IntegerField(required=False, label="The first name's organism")
    second_taxon = forms.IntegerField(required=False, label="The second name's organism")
    type = forms.ChoiceField(choices=TYPES, required=False)
    first_acts = forms.BooleanField(required=False)


def first_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}"
