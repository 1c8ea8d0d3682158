class UserError(Exception):
    """A fault in a file or a setting, with a message meant for whoever supplied it."""
