# Only other compiled modules call this one: see _paths.pxd.
