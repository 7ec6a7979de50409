# Copy to .github/workflows/proofcheck.yml, and put the owner of your course's proofcheck for OWNER.
name: proofcheck

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: OWNER/proofcheck@main
        with:
          set: S-M10a
          # "true" if your proofs import Mathlib.
          mathlib: "false"
