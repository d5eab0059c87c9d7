#!/bin/sh
# Installs an assignment's environment into an image, as root, for Goldleaf's containers and for Gradescope.
set -eu
cd "$(dirname "$0")"
# Students' programs run as another user, who must be able to read all that is installed.
umask 022
export DEBIAN_FRONTEND=noninteractive PIP_BREAK_SYSTEM_PACKAGES=1 PIP_ROOT_USER_ACTION=ignore
export PATH="/opt/goldleaf-npm/node_modules/.bin:$PATH:/opt/goldleaf-node/bin"

step() { echo "goldleaf-step: $*"; }
works() { sh -c "$1" > /dev/null 2>&1; }

# apt_later PACKAGE... notes packages, and apt_now installs all that were noted.
wanted="" has_lists=""
apt_later() { wanted="$wanted $*"; }
apt_now() {
  [ -n "$wanted" ] || return 0
  step "Installing$wanted"
  works 'command -v apt-get' || { echo "error: this image has no apt-get, so it must already hold$wanted"; exit 1; }
  [ -n "$has_lists" ] || apt-get update -qq
  # Java's packages fail where a slim image has left this folder out.
  mkdir -p /usr/share/man/man1 2> /dev/null || true
  apt-get install -y -qq --no-install-recommends $wanted
  wanted="" has_lists=yes
}

pip_install() {
  step "Installing with pip: $*"
  works 'python3 -m pip --version' || { apt_later python3-pip; apt_now; }
  python3 -m pip install --no-cache-dir "$@"
}

# python_library APT_NAME PIP_NAME: a Python that did not come from apt cannot see apt's libraries.
python_library() {
  if works 'python3 -c "import sys; sys.exit(sys.prefix == \"/usr\")"'; then pip_install "$2"; else apt_later "$1"; fi
}

npm_install() {
  step "Installing the packages of package.json"
  mkdir -p /opt/goldleaf-npm
  cp -R npm/. /opt/goldleaf-npm/
  (cd /opt/goldleaf-npm && npm install --include=dev --ignore-scripts --no-audit --no-fund)
}

