"""Finding protein names in text, and saying which protein each one is."""
