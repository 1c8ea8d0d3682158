"""Counts, over unlabelled text, what feature coupling generalization needs."""
