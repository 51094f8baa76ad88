"""Tongue: how a mouth looks, how it has moved, and when its tongue came out."""
