"""Start the program under test, watch its process and drive its window."""
