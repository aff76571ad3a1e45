"""`cub3d test`: judge a student's C program from outside, by what its process and its window do."""
