"""The shape of an installation's data, to compare a made-up database with real imports."""

import argparse
import os

import django

_SHARES = {
    "evidence rows": "SELECT count(*) FROM curation_evidence",
    "  for each relation": "SELECT avg(sentences) FROM curation_relation",
    "  for each paper that has any": (
        "SELECT count(*)::float / count(DISTINCT paper_id) FROM curation_evidence"
    ),
    "  % not asserted": "SELECT 100 * avg((claim <> 'asserted')::int) FROM curation_evidence",
    "  % in the largest relation": (
        "SELECT 100.0 * max(sentences) / sum(sentences) FROM curation_relation"
    ),
    "% of relations without a vote that are likely": (
        "SELECT 100 * avg((status = 'likely')::int) FROM curation_relation"
        " WHERE status IN ('likely', 'open')"
    ),
    "% of relations with the commonest protein": """
        SELECT 200.0 * max(count) / sum(count) FROM (
            SELECT count(*) FROM curation_relation, unnest(ARRAY[a_id, b_id]) one GROUP BY one) each
    """,
    "characters of an article": (
        "SELECT avg(length(full_text)) FROM curation_abstract WHERE full_text <> ''"
    ),
}


def main() -> None:
    argparse.ArgumentParser(description=f"{__doc__} Set PPI_DATA_DIR.").parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
    django.setup()
    from curation.launcher.database import running_database
    from curation.queries.plain_sql import rows_of

    with running_database():
        for name, select in _SHARES.items():
            print(f"{name:48} {rows_of(select)[0][0] or 0:14,.1f}")


if __name__ == "__main__":
    main()
