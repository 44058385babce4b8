"""Sizes past which Hotwash refuses at once, rather than hang."""

FILE_BYTES = 200_000_000
COLUMNS = 1_000
SHOTS = 1_000_000
ROLLS = 2_000  # for one side in one run
MISSILES = 1_000
TARGETS = 200
RUNS = 1_000_000
BATCH_RUNS = 3_000_000
VARIABLES = 40  # in a network
TACTICS = 20  # compared at once
