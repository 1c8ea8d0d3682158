"""The recipes of the model behind `strict` and `balanced`."""
