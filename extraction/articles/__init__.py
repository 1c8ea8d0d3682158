"""What the whole paper says of each finding: where it stands, whose it is, and how it was shown."""
