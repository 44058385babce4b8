"""The synthetic demo trial, and the scripts that make it."""

from pathlib import Path

DEMO = Path(__file__).parent
