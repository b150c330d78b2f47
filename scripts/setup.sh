# shellcheck shell=bash
# What the scripts share. Everything here prints to standard error only.
#   WAVETANK_BUILD_DIR      the build folder, instead of build/
#   WAVETANK_JOBS           how many jobs run at once, instead of one for each core
#   WAVETANK_NO_INSTALL=1   never install packages

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
build=${WAVETANK_BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
jobs=${WAVETANK_JOBS:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# shellcheck disable=SC2034  # for the scripts that source this file
{
    run_packages=(
        g++ cmake ninja-build pkgconf python3-glad libglfw3-dev libglm-dev libimgui-dev libstb-dev libtomlplusplus-dev
        libcli11-dev libfmt-dev nlohmann-json3-dev libhwy-dev libmuparser-dev libpng-dev fonts-inter fonts-fork-awesome
        libfast-float-dev libjpeg-dev libkissfft-dev libsdl2-dev libsndfile1-dev libgl1 libegl1 ffmpeg
        libharfbuzz-dev libfontconfig-dev
        libeigen3-dev libspectra-dev
    )
    test_packages=(
        libgtest-dev libgmock-dev python3-numpy python3-scipy imagemagick xvfb xauth xdotool x11-utils
        libxtst-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri git parallel fonts-vlgothic fonts-dejavu-core
        pybind11-dev python3-dev
    )
    # Versions disagree on details, so these are used wherever they exist. clang-tidy 22 is three times as quick as 16.
    clang_format=clang-format-16
    clang_tidy=clang-tidy-22
    lint_packages=("$clang_format" "$clang_tidy" glslang-tools shellcheck flake8 mypy)
}

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }
is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$1" 2>/dev/null) == *[ih]i* ]]; }
has_package_lists() { [[ -n $(apt-cache madison cmake 2>/dev/null) ]]; }  # a fresh container has none
is_configured() { [[ -f $1/build.ninja || -f $1/Makefile ]]; }

# packaged PACKAGE...: prints those that apt offers. One call for all, since in a container each takes a second.
packaged() {
    LC_ALL=C apt-cache policy "$@" | awk -F: '/^[^ ]/ { name = $1 } /^ *Candidate: [0-9]/ { print name }'
}

# advise_without_apt PACKAGE...: says what to install, and stops if there is nothing to build with.
advise_without_apt() {
    say "This system has no apt, so nothing is installed for you. The build needs a C++20 compiler, CMake 3.25 or later,"
    say "Ninja or make, Python 3 with Jinja2, and on Linux the X11 and OpenGL development files. It downloads any other"
    say "library that it does not find. Videos need ffmpeg. On Debian, these packages would be installed:"
    say "    $*"
    have cmake || { say "CMake is missing. Install the above, and run this again." && exit 1; }
}

# install_packages PACKAGE...: installs those that are missing, leaving out any that this system does not offer.
install_packages() {
    [[ -z ${WAVETANK_NO_INSTALL:-} ]] || return 0
    if ! have apt-get || ! have dpkg-query; then
        is_configured "$build" || advise_without_apt "$@"
        return 0
    fi

    local package missing=() offered=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)) && has_package_lists; then mapfile -t missing < <(packaged "${missing[@]}"); fi
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if have sudo; then say "Installing missing packages needs sudo."; fi
        if ! have sudo || ! sudo true; then
            say "Some packages are missing. As root, run: apt-get update && apt-get install --no-install-recommends ${missing[*]}"
            exit 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    say "Installing ${missing[*]}"
    # One unreachable repository fails the update, though the packages may well come from another.
    "${as_root[@]}" apt-get -qq update >&2 </dev/null || has_package_lists
    mapfile -t offered < <(packaged "${missing[@]}")
    for package in "${missing[@]}"; do
        [[ " ${offered[*]} " == *" $package "* ]] || say "This system does not offer $package."
    done
    "${as_root[@]}" apt-get -qq install --no-install-recommends "${offered[@]}" >&2 </dev/null
}

# configure FOLDER [CMAKE OPTION...]: a folder that exists keeps its generator.
configure() {
    local folder=$1
    shift
    if [[ ! -f $folder/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && have ninja; then set -- -G Ninja "$@"; fi
    cmake -S "$root" -B "$folder" "$@" >&2 </dev/null
}

# configure_for_edits [CMAKE OPTION...]: configures the build folder, if need be, to compile each uncommitted .cpp file
# apart from its module's unity file. With many such files, whole modules are quicker.
# shellcheck disable=SC2120  # only some scripts pass options
configure_for_edits() {
    local edited
    edited=$(git -C "$root" --no-optional-locks status --porcelain --no-renames -uall '*.cpp' 2>/dev/null |
        cut -c4- | sort | awk '{ list = list (NR > 1 ? ";" : "") $0 } END { if (NR <= 20) print list }') || true
    if (($# > 0)) || ! is_configured "$build" || ! grep -qxF "WAVETANK_EDITED:STRING=$edited" "$build/CMakeCache.txt"; then
        configure "$build" "-DWAVETANK_EDITED=$edited" "$@"
    fi
}

# compile FOLDER [TARGET]: says nothing when there is nothing to do.
compile() {
    local idle='Re-checking globbed directories|no work to do|Built target '
    cmake --build "$1" --parallel "$jobs" --target "${2:-all}" </dev/null 2>&1 |
        { grep --line-buffered -Ev "$idle" >&2 || true; }
}
