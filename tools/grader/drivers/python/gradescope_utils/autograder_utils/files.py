import os

SUBMISSION_BASE = os.getcwd()


def check_submitted_files(paths, base=SUBMISSION_BASE):
    """Returns those of `paths` that were not submitted."""
    return [path for path in paths if not os.path.isfile(os.path.join(base, path))]
