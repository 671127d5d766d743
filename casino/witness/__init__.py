"""The witness that a regulator runs. It needs no Django, and no database server."""
