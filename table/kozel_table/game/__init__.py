"""The evening as a pure function of timestamped inputs."""
