"""Rewrite questions and texts with the least change that keeps them good English."""
