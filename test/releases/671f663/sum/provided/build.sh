# A stale file fails the build, so a submission that has one passes only if it is ignored.
[ ! -e program.stale ] && sh -n sum.sh && cat sum.sh >program.sh
