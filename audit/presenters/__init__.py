"""What the record looks like to a reader, in the API and in exports."""
