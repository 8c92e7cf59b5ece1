"""Players who are denied actions, and the experiment that shows what each action is worth."""
