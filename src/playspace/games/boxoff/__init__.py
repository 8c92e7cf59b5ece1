"""BoxOff, a solitaire game by Steven Meyers (2013)."""
