"""Scheduled backups, and the administrators' invitations to the site."""
