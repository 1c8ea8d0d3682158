"""Text in, evidence out. Imports neither Django nor Celery."""
