#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
source_dir=/autograder/source
export DEBIAN_FRONTEND=noninteractive PATH="/opt/goldleaf-node/bin:$PATH"

# Node 20.19 or later will do, except for versions 21 to 22.1, which lack crc32.
is_usable='const [a, b] = process.versions.node.split(".");
process.exit(a * 1000 + +b >= 20019 && require("zlib").crc32 ? 0 : 1)'
lacks_npm() { grep -qE '^npm_install|; npm install' "$source_dir/environment/install.sh" && ! command -v npm > /dev/null; }

# Ubuntu's own Node is too old, so this takes the newest official build of Node 24 and checks its sum.
if ! node -e "$is_usable" 2> /dev/null || lacks_npm; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends curl ca-certificates
  release=${NODEJS_ORG_MIRROR:-https://nodejs.org/dist}/latest-v24.x
  case $(uname -m) in aarch64) cpu=arm64 ;; *) cpu=x64 ;; esac
  cd "$(mktemp -d)"
  curl -fsSL --retry 3 -O "$release/SHASUMS256.txt"
  archive=$(grep -o "node-v[0-9.]*-linux-$cpu\.tar\.gz\$" SHASUMS256.txt)
  curl -fsSL --retry 3 -O "$release/$archive"
  grep " $archive\$" SHASUMS256.txt | sha256sum --check
  mkdir -p /opt/goldleaf-node
  tar -xzf "$archive" -C /opt/goldleaf-node --strip-components=1 --no-same-owner
  rm "$archive"
  hash -r
fi

sh "$source_dir/environment/install.sh"

# The assignment's own packages lie outside the source folder, which only root may read.
if [[ -d $source_dir/environment/npm ]]; then
  for assignment in "$source_dir"/assignments/*/; do
    ln -sfn /opt/goldleaf-npm/node_modules "$assignment/node_modules"
  done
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
