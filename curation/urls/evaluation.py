from django.urls import path

from curation.views import evaluation

urlpatterns = [
    path("evaluation/", evaluation.evaluation, name="evaluation"),
    path("evaluation/votes.xml", evaluation.corpus, name="corpus"),
]
