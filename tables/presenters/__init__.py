"""What one viewer sees of a table or a hand."""
