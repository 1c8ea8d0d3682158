"""Speed and memory, as ratios within one run. docs/figures.md has the commands and results."""
