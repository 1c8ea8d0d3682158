"""The learned model behind the tiers `strict` and `balanced`, and learning from votes."""
