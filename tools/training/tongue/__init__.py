"""Trains models/tongue/: is a tongue out, plainly in, or hidden?"""
