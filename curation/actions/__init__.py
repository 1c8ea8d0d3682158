"""What a person does. Each action checks, locks and writes."""
