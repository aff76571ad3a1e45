"""Build a copy of a student's project, and read what the build did."""
