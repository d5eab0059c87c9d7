# Writes one case whose only negative number comes from the seed.
n=$(printf %s "$1" | cksum | cut -d ' ' -f 1)
mkdir "$2/1"
printf '%s\n' 1 "-$((n % 1000 + 1))" 2 >"$2/1/numbers.txt"
