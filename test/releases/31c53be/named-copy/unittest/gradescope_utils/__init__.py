"""What tests use of gradescope-utils, so that they run where it is not installed."""
