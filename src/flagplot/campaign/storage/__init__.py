"""The campaign's file: its tables, its journal, and checking both."""
