"""What runs inside the daemon to keep the table well: enrolment, checkups, wear and the printed card."""
