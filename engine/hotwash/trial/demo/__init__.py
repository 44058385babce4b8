"""The synthetic demo trial, and the script that makes it."""
