"""Readers, lights and an emulator beside each. Private: nothing here is a public API."""

__all__: list[str] = []
