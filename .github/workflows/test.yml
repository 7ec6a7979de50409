name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  both-tracks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # A Mathlib test that would be skipped fails instead.
      PROOFCHECK_REQUIRE_MATHLIB: "1"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install elan and bubblewrap
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          # Ubuntu 24.04 closes user namespaces. With them open, bubblewrap is tested too.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          curl -sSf https://elan.lean-lang.org/elan-init.sh |
            sh -s -- -y --no-modify-path --default-toolchain "$(cat lean-toolchain)"
          echo "$HOME/.elan/bin" >> "$GITHUB_PATH"
      - name: Build both tracks, the bridge and the judge
        run: |
          lake -R -Kmathlib=on exe cache get
          lake build --wfail
          echo "PROOFCHECK_MATHLIB=$PWD/.lake/packages/mathlib" >> "$GITHUB_ENV"
      - run: .ci/run
      - name: Test the sandbox that needs root
        run: >-
          sudo env ELAN_HOME="$HOME/.elan" PROOFCHECK_HOME="$RUNNER_TEMP/root"
          .venv/bin/pytest -k chroot

  # There is no sandbox here, so these are the tests that run only one's own work.
  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install elan
        run: |
          curl -sSf https://elan.lean-lang.org/elan-init.sh |
            sh -s -- -y --no-modify-path --default-toolchain none
          echo "$HOME/.elan/bin" >> "$GITHUB_PATH"
      - run: make demo .venv/dev-installed
      - run: .venv/bin/pytest tests/test_limits.py tests/test_start.py tests/test_shared_mathlib.py
