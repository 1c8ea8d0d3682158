from django.urls import path

from curation.views import additions, paper, papers

urlpatterns = [
    path("papers/", papers.paper_list, name="papers"),
    path("papers/next/", papers.next_paper, name="next-paper"),
    path("papers/find/", papers.find, name="find-paper"),
    path("papers/<int:paper_id>/", paper.paper_page, name="paper"),
    *(
        path(f"papers/<int:paper_id>/{to}/", papers.change_progress, {"to": to}, name=f"paper-{to}")
        for to in ("todo", "started", "done", "irrelevant")
    ),
    path("abstracts/<int:abstract_id>/", papers.of_abstract, name="abstract-page"),
    path("abstracts/<int:abstract_id>/add/", additions.add_pair, name="add-pair"),
    path("abstracts/<int:abstract_id>/places/", additions.places, name="places"),
    path("abstracts/<int:abstract_id>/meanings/", additions.meanings, name="meanings"),
    path("abstracts/<int:abstract_id>/name/", additions.mark_name, name="mark-name"),
    path("abstracts/<int:abstract_id>/organism/", additions.set_organism, name="set-organism"),
    path("abstracts/<int:abstract_id>/read/", additions.mark_read, name="mark-read"),
    path("organisms/<int:choice_id>/undo/", additions.undo_organism, name="undo-organism"),
]
