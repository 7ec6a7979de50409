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
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install elan and bubblewrap
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq elan bubblewrap
          # Ubuntu 24.04 closes user namespaces. With them open, both sandboxes are tested.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          elan toolchain install "$(cat lean-toolchain)"
      - name: Build both tracks, the bridge and the judge
        run: |
          lake -R -Kmathlib=on exe cache get
          lake build --wfail
          echo "PROOFCHECK_MATHLIB=$PWD/.lake/packages/mathlib" >> "$GITHUB_ENV"
      - run: .ci/run
