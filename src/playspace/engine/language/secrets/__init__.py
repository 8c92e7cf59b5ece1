"""What a state hides, and how the default `redeal` deals it again."""
