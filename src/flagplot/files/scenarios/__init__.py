"""Finds, loads and copies scenarios. Start at `loading`."""
