#!/usr/bin/env bash
# Zip this file with run_autograder and a wheel of proofcheck (`pip wheel --no-deps .`).
# The base image needs Python 3.11 or later.
set -euo pipefail
apt-get update -qq
apt-get install -y -qq python3-venv bubblewrap
python3 -m venv /autograder/venv
/autograder/venv/bin/pip install /autograder/source/proofcheck-*.whl
PROOFCHECK_HOME=/autograder/home /autograder/venv/bin/proofcheck setup
