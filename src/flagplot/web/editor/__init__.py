"""The browser editor for double-blind scenarios."""
