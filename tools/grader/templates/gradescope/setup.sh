#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
source_dir=/autograder/source
export DEBIAN_FRONTEND=noninteractive PATH="/opt/goldleaf-node/bin:$PATH"

mapfile -t packages < "$source_dir/packages.txt"
if ! node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 1000 + +b >= 20019 ? 0 : 1)' 2> /dev/null; then
  install_node=yes
  packages+=(curl ca-certificates)
fi

if ((${#packages[@]} > 0)); then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

# Ubuntu's own Node is too old, so this takes Node's official build and checks its sum.
if [[ -n ${install_node:-} ]]; then
  release=v20.20.2
  case $(uname -m) in aarch64) cpu=arm64 ;; *) cpu=x64 ;; esac
  archive=node-$release-linux-$cpu.tar.gz
  cd "$(mktemp -d)"
  for file in "$archive" SHASUMS256.txt; do
    curl -fsSL --retry 3 -O "${NODEJS_ORG_MIRROR:-https://nodejs.org/dist}/$release/$file"
  done
  grep " $archive\$" SHASUMS256.txt | sha256sum --check
  mkdir -p /opt/goldleaf-node
  tar -xzf "$archive" -C /opt/goldleaf-node --strip-components=1 --no-same-owner
  rm "$archive"
  hash -r
fi

# Students' programs run as these users, and some programs look up their user's name.
if [[ -w /etc/passwd ]]; then
  for n in 0 1 2 3 4 5 6 7; do
    grep -q ":6060$n:" /etc/passwd || echo "goldleaf-$n:*:6060$n:6060$n::/tmp:/bin/false" >> /etc/passwd
  done
fi

# A missing tool or a broken reference fails the image's build, not a student's submission.
# The generated inputs are made here too, once.
bash "$source_dir/run_autograder" --prepare
