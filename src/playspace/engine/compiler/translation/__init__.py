"""Translate Python into LLVM's code, working out the types on the way."""
