"""The recipes that rebuild everything in `extraction/bundled`."""
