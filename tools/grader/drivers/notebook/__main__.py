"""The module of a notebook runs this folder, which gives it `run`."""
from goldleaf_notebook import run
