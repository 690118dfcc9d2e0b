"""Data sets, metrics and the comparison of readers."""
