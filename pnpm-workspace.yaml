packages:
  - packages/*
  - apps/*
  - tools/*

# Lets `pnpm grade` and `pnpm test` work in a fresh clone.
verifyDepsBeforeRun: install

# esbuild's binary comes as a package of its own, so its install script is not needed.
ignoredBuiltDependencies:
  - esbuild

# The runner is bundled into one file, so msgpackr's native helper could not be used.
ignoredOptionalDependencies:
  - msgpackr-extract
