"""Recipes yield rounds of work, and get their results back."""
