"""Bend a user's own expressions, of which nothing is known but the words."""
