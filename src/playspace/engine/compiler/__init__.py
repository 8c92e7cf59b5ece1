"""All that makes machine code; see docs/compiler.md."""
