# Runs the README's two commands, as written, in each shell that it names.
name: README
on: [push, pull_request]
permissions:
  contents: read

jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, shell: bash }
          - { system: macos-latest, shell: "zsh -e {0}" }
          - { system: windows-latest, shell: cmd }
          - { system: windows-latest, shell: powershell }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0
      - if: runner.os != 'Windows'
        run: python3 -m pip install --target .uv uv && .uv/bin/uv run --no-dev referee demo
      - if: runner.os != 'Windows'
        run: python3 -m pip install --target .uv uv && .uv/bin/uv run pytest
      - if: runner.os == 'Windows'
        run: cmd /c "py -m pip install --target .uv uv && .uv\bin\uv run --no-dev referee demo"
      - if: runner.os == 'Windows'
        run: cmd /c "py -m pip install --target .uv uv && .uv\bin\uv run pytest"
