"""Prints which Python this is, and then each of the given requirements that it does not meet."""

import re
import sys
from importlib import import_module, metadata


def parser():
    for package in "packaging", "pip._vendor.packaging":
        try:
            return import_module(f"{package}.requirements").Requirement
        except ImportError:
            pass


def is_installed(wanted):
    return wanted.specifier.contains(metadata.version(wanted.name), prereleases=True)


def is_met(line):
    try:
        if Requirement is None:
            # Without that parser, only the name and an exact version are checked.
            name, exact = re.match(r"([\w.-]+)\s*(?:==\s*([\w.]+)$)?", line).groups()
            installed = metadata.version(name)
            return exact in (None, installed)
        wanted = Requirement(line)
        if wanted.marker and not wanted.marker.evaluate():
            return True
        return is_installed(wanted) and all(
            is_installed(more)
            for extra in wanted.extras
            for more in map(Requirement, metadata.requires(wanted.name) or [])
            if more.marker and more.marker.evaluate({"extra": extra})
        )
    except Exception:
        return False


Requirement = parser()
print(sys.executable, *sys.version_info[:2], sep="\t")
for line in sys.argv[1:]:
    if not is_met(line):
        print(line)
