# Only other compiled modules call this one: see _patches.pxd.
