"""Joins the wing that plays to the wing that reads: config, planning, stages and tracking."""
