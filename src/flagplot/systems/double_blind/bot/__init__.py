"""The bots. Each plays any scenario from its own view, one force at a time."""
