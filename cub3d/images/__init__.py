"""Image files to and from RGBA arrays."""
