"""Reading the files of the studies."""
