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
      uses: actions/setup-python@v6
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
        sources=$(find . -name '*.lean' -not -path './tests/*' -not -path '*/.*' -print0 | sort -z |
          xargs -0 cat lean-toolchain lake-manifest.json | shasum -a 256)
        echo "sources=${sources%% *}" >> "$GITHUB_OUTPUT"

    # Restored and saved in two steps, so that a failing check still leaves the cache behind.
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ~/.proofcheck
        key: proofcheck-${{ runner.os }}-${{ runner.arch }}-${{ inputs.mathlib }}-${{ steps.install.outputs.sources }}

    - id: setup
      name: Set up Lean
      shell: bash
      env:
        MATHLIB: ${{ inputs.mathlib }}
      run: |
        export PROOFCHECK_HOME=~/.proofcheck ELAN_HOME=~/.proofcheck/elan
        if [ ! -x "$ELAN_HOME/bin/elan" ]; then
          # The core track can do without elan.
          curl -sSf --retry 3 https://elan.lean-lang.org/elan-init.sh |
            sh -s -- -y --no-modify-path --default-toolchain none || true
        fi
        options=(--json)
        if [ "$MATHLIB" = true ]; then options+=(--mathlib); fi
        "$RUNNER_TEMP/proofcheck/bin/proofcheck" setup "${options[@]}" | tee "$RUNNER_TEMP/setup.json"
        pin=$(cat "$GITHUB_ACTION_PATH/lean-toolchain")
        if [ "$(jq -r .lean "$RUNNER_TEMP/setup.json")" = "${pin##*:v}" ]; then
          echo "pinned=true" >> "$GITHUB_OUTPUT"
        fi

    # A saved cache cannot be replaced, so a fallback Lean must not take the pinned one's key.
    - if: steps.cache.outputs.cache-hit != 'true' && steps.setup.outputs.pinned == 'true'
      uses: actions/cache/save@v5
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
