"""Measure a video once, then judge it again under any settings, and fit settings to it."""
