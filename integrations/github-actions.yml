# Copy to .github/workflows/russet.yml, and set RUSSET_GIT among the repository's variables.
# Commit a baseline too: russet layout . --format json -o layout.json
name: Objective-C on Linux
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install Russet
        env:
          RUSSET_GIT: ${{ vars.RUSSET_GIT }}
        run: |
          sudo apt-get update && sudo apt-get install -y clang
          cargo install --locked --git "$RUSSET_GIT" russet
      - name: Run the XCTest cases
        run: russet test . --junit report.xml
      - name: Fail if an object has grown
        run: russet layout . --baseline layout.json
