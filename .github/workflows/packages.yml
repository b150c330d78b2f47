name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  DEBIAN_FRONTEND: noninteractive

jobs:
  deb:
    strategy:
      matrix:
        debian: [12, 13]
    runs-on: ubuntu-latest
    container: debian:${{ matrix.debian }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: scripts/run --version
      - run: apt-get install -y --no-install-recommends dpkg-dev file
      - run: cpack --config build/CPackConfig.cmake -B packages -G DEB -D CPACK_DEBIAN_PACKAGE_RELEASE=deb${{ matrix.debian }}
      - name: Install the packages, and render without the build
        run: |
          rm -r build
          apt-get install -y ./packages/*.deb
          wavetank render pond -o pond.png
      - uses: actions/upload-artifact@v6
        with:
          name: debian-${{ matrix.debian }}
          path: packages/*.deb
          if-no-files-found: error

  linux:
    runs-on: ubuntu-latest
    # The oldest system that builds it, since the archive needs a C library at least as new.
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates g++ cmake ninja-build pkgconf python3-glad \
            xorg-dev libasound2-dev libpulse-dev libstb-dev fonts-inter fonts-fork-awesome libegl1 libgl1
      - run: cmake -B build -G Ninja -C packaging/portable.cmake
      - run: cmake --build build --target package
      - run: build/wavetank render pond -o pond.png
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          path: build/wavetank-*.tar.gz
          if-no-files-found: error

  windows:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates g++-mingw-w64-x86-64-posix cmake ninja-build \
            python3-glad libstb-dev fonts-inter fonts-fork-awesome
      - run: cmake -B build -G Ninja --toolchain cmake/mingw-w64.cmake
      - run: cmake --build build --target package
      - run: scripts/test-windows build/wavetank.exe
      - uses: actions/upload-artifact@v6
        with:
          name: windows
          path: build/wavetank-*.zip
          if-no-files-found: error

  macos:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: python3 -m venv tools && tools/bin/pip install glad2==2.0.2
      - run: cmake -B build -C packaging/portable.cmake -DWAVETANK_GLAD="$PWD/tools/bin/glad"
      - run: cmake --build build --parallel 3 --target package
      - run: build/wavetank run double-slit --backend cpu --time 1
      - uses: actions/upload-artifact@v6
        with:
          name: macos
          path: build/wavetank-*.tar.gz
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-26]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      # pyproject.toml says how each is built and tried. Only a release needs them for every Python.
      - uses: pypa/cibuildwheel@v3.2.1
        env:
          CIBW_BUILD: ${{ github.ref_type == 'tag' && 'cp31[0-4]-*' || 'cp313-*' }}
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.system }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  release:
    needs: [deb, linux, windows, macos, wheels]
    # A platform that fails is left out, and does not hold back the others.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.deb.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packages
          merge-multiple: true
      - name: Check that the tag is the project's version
        run: ls packages/wavetank_"${GITHUB_REF_NAME#v}"-*.deb
      - run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
