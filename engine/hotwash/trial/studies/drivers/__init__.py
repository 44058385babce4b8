"""Drivers: a batch's file, the choices about it, and learning from it in another process."""
