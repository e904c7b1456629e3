"""Outgoing e-mail, sent through the outbox."""
