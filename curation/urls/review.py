from django.urls import path

from curation.views import review, votes

urlpatterns = [
    path("", review.review, name="review"),
    path("relations/<int:relation_id>/", review.review, name="relation"),
    path("relations/<int:relation_id>/sentences/", review.more_sentences, name="sentences"),
    path("relations/<int:relation_id>/reject/", votes.reject_relation, name="reject-relation"),
    path("evidence/<int:evidence_id>/vote/", votes.vote, name="vote"),
    path("evidence/<int:evidence_id>/abstract/", review.abstract, name="abstract"),
    path("evidence/<int:evidence_id>/graph/", review.whole_graph, name="graph"),
    path("votes/<int:vote_id>/undo/", votes.undo, name="undo"),
]
