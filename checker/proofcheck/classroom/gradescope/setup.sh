#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
cd /autograder/source
source ./settings

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends ca-certificates python3-venv $PACKAGES

# The image's own Python is too old for proofcheck, so it only fetches a newer one.
python3 -m venv /tmp/fetch
/tmp/fetch/bin/pip install --quiet --no-cache-dir --only-binary :all: py-rattler
/tmp/fetch/bin/python - "$PYTHON_VERSION" <<'END'
import asyncio, os, sys
import rattler

async def fetch():
    records = await rattler.solve(
        ["conda-forge"],
        [f"python {sys.argv[1]}.*", "pip"],
        gateway=rattler.Gateway(cache_dir="/tmp/fetch/index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records, "/autograder/python", cache_dir="/tmp/fetch/packages", show_progress=False
    )

asyncio.run(fetch())
os._exit(0)  # Rattler's threads can crash an interpreter that is shutting down.
END
rm -r /tmp/fetch
/autograder/python/bin/python -m pip install --quiet --no-cache-dir --root-user-action ignore \
  --constraint constraints.txt ./proofcheck-*.whl

proofcheck setup $SETUP_OPTIONS
# The reference proofs have to pass here. This also puts all that a check needs into the image.
if [ -n "$LEAN_QUESTIONS" ]; then
  proofcheck check "$SET" $LEAN_QUESTIONS --course course --dir reference --fresh
fi
