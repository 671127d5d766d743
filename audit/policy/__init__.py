"""Who may do what, and within which bounds. The API, the console and the services all read it."""
