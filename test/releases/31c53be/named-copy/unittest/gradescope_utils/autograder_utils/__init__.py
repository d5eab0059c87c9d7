"""The decorators, and the check for missing files."""
