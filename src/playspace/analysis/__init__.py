"""Tables in, tables out: intervals, metrics, optima and claims."""
