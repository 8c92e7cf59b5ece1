"""Ticket to Ride, with its seven variants and the two scripted agents that were studied on them."""
