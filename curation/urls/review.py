from django.urls import path

from curation.views import details, navigation, review, votes

urlpatterns = [
    path("", review.review, name="review"),
    path("relations/<int:relation_id>/", review.review, name="relation"),
    path("relations/<int:relation_id>/sentences/", review.more_sentences, name="sentences"),
    path("relations/<int:relation_id>/reject/", votes.reject_relation, name="reject-relation"),
    path("evidence/<int:evidence_id>/vote/", votes.vote, name="vote"),
    path("evidence/<int:evidence_id>/abstract/", details.abstract, name="abstract"),
    path("evidence/<int:evidence_id>/graph/", details.whole_graph, name="graph"),
    path("votes/<int:vote_id>/undo/", votes.undo, name="undo"),
    path("relations/<int:relation_id>/history/", details.history, name="history"),
    path(
        "evidence/<int:evidence_id>/extras/",
        votes.dialog,
        {"template": "review/extras.html"},
        name="extras",
    ),
    path(
        "evidence/<int:evidence_id>/experiments/",
        votes.dialog,
        {"template": "review/experiments_form.html"},
        name="experiments",
    ),
    path("methods/", votes.methods, name="methods"),
    path("audit/", navigation.start_audit, name="audit"),
]
