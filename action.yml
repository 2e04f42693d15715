name: sitemaplint
description: Check a site's sitemaps, and show each fault as an annotation
inputs:
  path:
    description: A sitemap file, a build folder or a server's URL
    default: .
  base-url:
    description: The site's public address
    default: ""
  args:
    description: Further flags for `sitemaplint check`, separated by whitespace
    default: ""
runs:
  using: composite
  steps:
    - name: Build sitemaplint
      shell: bash
      run: cargo install --locked --quiet --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/sitemaplint"
    - name: Check
      shell: bash
      # Inputs reach the shell only as variables, so that none of them is ever run as code.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_ARGS: ${{ inputs.args }}
        # On Windows, Git Bash would turn a pattern such as `/tools/sitemaplint` into a path of its own.
        MSYS2_ARG_CONV_EXCL: "*"
      run: |
        read -r -d '' -a flags <<<"$INPUT_ARGS" || true
        # A copy of this action inside the workspace has sitemaps that are broken on purpose.
        own=$(cd "$GITHUB_ACTION_PATH" && pwd -P) here=$(pwd -P)
        if [[ $own == "$here"/* ]]; then flags+=(--exclude "/${own#"$here"/}"); fi
        if [ -n "$INPUT_BASE_URL" ]; then flags+=(--base-url "$INPUT_BASE_URL"); fi
        "$RUNNER_TEMP/sitemaplint/bin/sitemaplint" check --format github "${flags[@]}" -- "$INPUT_PATH"
