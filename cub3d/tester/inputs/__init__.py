"""The scenes and textures that the program under test is given."""
