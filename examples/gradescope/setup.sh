#!/usr/bin/env bash
# Zip this file with run_autograder and a wheel of proofcheck (`pip wheel --no-deps .`).
# The base image needs Python 3.11 or later.
set -euo pipefail
apt-get update -qq
apt-get install -y -qq python3-venv bubblewrap
python3 -m venv /autograder/venv
/autograder/venv/bin/pip install /autograder/source/proofcheck-*.whl
export PROOFCHECK_HOME=/autograder/home PATH=/autograder/venv/bin:$PATH
proofcheck setup

# One check now puts what the sandbox needs into the image, so that no submission waits for it.
work=$(mktemp -d)
proofcheck start S-M10a --dir "$work"
for file in "$work"/solve/S-M10a/*.lean; do echo "-- Started." >> "$file"; done
proofcheck check S-M10a --ci --dir "$work" || test $? -eq 1
