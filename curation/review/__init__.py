"""The queue, the audit, and what a curator is shown next."""
