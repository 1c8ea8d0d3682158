"""A whole installation in one file: a ZIP archive of each table in PostgreSQL's COPY format.

pg_dump is not used, because its output does not load into an older server than the embedded one.
"""
