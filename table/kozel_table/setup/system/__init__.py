"""The second half of `scripts/install`: the user, the service, the broker, the overlays and the hotspot."""
