"""A trial: its settings, its shot logs, and the luck of its runs."""
