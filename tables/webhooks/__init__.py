"""Webhooks: the feed, sent to receivers that a supervisor has named."""
