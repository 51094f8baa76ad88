"""Trains models/nose/: is a nose touched, plainly free, or hidden?"""
