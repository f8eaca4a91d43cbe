"""Only the installer's entry point, under the name that installed systems know."""
