name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # A bare system, so every run also shows that the scripts install all they need.
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
