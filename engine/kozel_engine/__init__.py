"""Rules, offences and scoring of Kozel."""
