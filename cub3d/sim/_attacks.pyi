# Only other compiled modules call this one: see _attacks.pxd.
