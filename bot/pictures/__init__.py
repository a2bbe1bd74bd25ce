"""The map and the charts. Only workers and the command line load this package."""
