"""Every read that a screen or a command needs."""
