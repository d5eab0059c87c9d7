# python-packages.sh FOLDER PYTHON: makes a virtual environment with PYTHON's packages and requirements.txt.
set -eu
"$2" -m venv --without-pip "$1"
site=$("$1/bin/python3" -I -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
"$2" -I -c 'import site
for folder in site.getsitepackages(): print(f"import site; site.addsitedir({ascii(folder)})")' > "$site/goldleaf.pth"
# A wheel is only unpacked, but a package of source runs its own script.
"$1/bin/python3" -I -m pip install --only-binary :all: --no-input --disable-pip-version-check -r requirements.txt
