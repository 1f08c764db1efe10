"""Bytes from a disk, an upload or a zip, read as text, TOML or JSON."""
