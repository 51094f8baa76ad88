"""Tongue: where a tongue shows, and what its threshold means."""
