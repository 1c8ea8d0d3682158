"""Quick arithmetic for all the bundled networks."""
