# Only other compiled modules call this one: see _mirrored_rows.pxd.
