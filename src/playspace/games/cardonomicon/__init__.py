"""Cardonomicon, the card game of the paper on action metrics and design models."""
