"""Checks plain data against a rule system's types and rules."""
