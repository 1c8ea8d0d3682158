"""The stack: a reader of words, a model of the parse, and trees over both."""
