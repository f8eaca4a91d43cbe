"""The table daemon and the `kozel` command. Private: nothing here is a public API."""

__all__: list[str] = []
