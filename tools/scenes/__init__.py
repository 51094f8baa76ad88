"""Renders scripted games with exact truth. See docs/scenes.md.

Lengths are metres and angles degrees. Y is up; a person faces +Z and their left is +X.
"""
