"""Moderator actions, the dashboard, and the public log that records every action."""
