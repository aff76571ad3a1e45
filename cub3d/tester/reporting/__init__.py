"""Present the results: in the terminal, and in the folder that `--report` writes."""
