"""What follows from evidence and votes: verdicts, the status of relations, and totals."""
