# Only other compiled modules call this one: see _sprite_list.pxd.
