"""The mathematics of the dice. Exact, and free of files and display."""
