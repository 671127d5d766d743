# The generator has no words for CSV. With this it sends the file as bytes, and as text/csv.
content_type_overrides:
  text/csv: application/octet-stream
