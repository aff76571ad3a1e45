"""The files that outlast the process: settings, records and saves. This package knows no screen."""
