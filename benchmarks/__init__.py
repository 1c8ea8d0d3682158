"""Speed and memory, as ratios within one run. docs/methods/speed.md has the results."""
