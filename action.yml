name: proofcheck
description: Grades a problem set. SymPy checks the typed answers, and Lean's kernel the proofs.

inputs:
  set:
    description: The set to grade, such as S-M10a.
    required: true
  dir:
    description: The work folder, which holds solve/.
    default: .
  course:
    description: A folder of further sets. It must not be one that students can change.
    default: ""
  mathlib:
    description: '"true" installs Mathlib, for proofs on the Mathlib track.'
    default: "false"
  junit:
    description: Where to write JUnit XML, if anywhere.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install proofcheck
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/proofcheck"
        "$RUNNER_TEMP/proofcheck/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
        cd "$GITHUB_ACTION_PATH"
        sources=$(cat lean-toolchain lake-manifest.json Proofs/{Core,Mathlib,Judge}/*.lean | sha256sum)
        echo "sources=${sources%% *}" >> "$GITHUB_OUTPUT"

    # Restored and saved in two steps, so that a failing check still leaves the cache behind.
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ~/.proofcheck
        key: proofcheck-${{ runner.os }}-${{ runner.arch }}-${{ inputs.mathlib }}-${{ steps.install.outputs.sources }}

    - name: Set up Lean
      shell: bash
      env:
        MATHLIB: ${{ inputs.mathlib }}
      run: |
        export PROOFCHECK_HOME=~/.proofcheck ELAN_HOME=~/.proofcheck/elan
        if ! command -v elan > /dev/null; then
          sudo apt-get update -qq
          sudo apt-get install -y -qq elan
        fi
        options=()
        if [ "$MATHLIB" = true ]; then options+=(--mathlib); fi
        "$RUNNER_TEMP/proofcheck/bin/proofcheck" setup "${options[@]}"

    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ~/.proofcheck
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - name: Check
      shell: bash
      env:
        SET: ${{ inputs.set }}
        DIR: ${{ inputs.dir }}
        COURSE: ${{ inputs.course }}
        JUNIT: ${{ inputs.junit }}
      run: |
        export PROOFCHECK_HOME=~/.proofcheck ELAN_HOME=~/.proofcheck/elan
        options=(--ci --github --dir "$DIR")
        if [ -n "$COURSE" ]; then options+=(--course "$COURSE"); fi
        if [ -n "$JUNIT" ]; then options+=(--junit "$JUNIT"); fi
        "$RUNNER_TEMP/proofcheck/bin/proofcheck" check "${options[@]}" -- "$SET"
