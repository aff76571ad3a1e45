"""What outlasts the process: settings, records and saves."""
