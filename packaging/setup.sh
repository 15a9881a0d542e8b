# shellcheck shell=bash
# Installing and building, shared by the scripts that source this file. Nothing here changes the caller's folder or
# writes to standard output, which belong to the program that the caller goes on to run.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build
# shellcheck source=packaging/conda.sh
source "$root/packaging/conda.sh"
# shellcheck source=packaging/onnxruntime.sh
source "$root/packaging/onnxruntime.sh"
# shellcheck source=packaging/syntax-highlighting.sh
source "$root/packaging/syntax-highlighting.sh"

say() {
    printf '%s\n' "$@" >&2
}

die() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

uses_apt() {
    [[ -e /etc/debian_version ]] && has apt-get && has dpkg-query
}

has_font() {
    [[ -n $(find /usr/share/fonts /usr/local/share/fonts \( -iname '*.[ot]tf' -o -iname '*.ttc' \) \
        -print -quit 2>/dev/null) ]]
}

name_needs() {
    cat >&2 <<'TEXT'

Memory OS needs a C++20 compiler, CMake 3.25 or later, Ninja, pkg-config, a font, and the development files of
Qt 6.4 or later (Base with its SQLite driver, the SVG plugin, and Linguist tools), KSyntaxHighlighting for Qt 6,
OpenGL, SQLite 3.38 or later, libstemmer, yaml-cpp, md4c, dtl, xxHash, ICU, RapidJSON, Highway, libarchive and
toml++, and CA certificates. ccache is optional, and this script fetches ONNX Runtime if the system has none.
The tests also need Git and Python 3.11, 3.12 or 3.13 with venv.

  Debian:    12 or later, or a derivative as recent; this script installs the packages.
  Fedora:    sudo dnf install gcc-c++ cmake ninja-build pkgconf-pkg-config ccache qt6-qtbase-devel \
               qt6-qttools-devel qt6-qtwayland libglvnd-devel sqlite-devel libstemmer-devel yaml-cpp-devel \
               md4c-devel xxhash-devel kf6-syntax-highlighting-devel dejavu-sans-fonts rapidjson-devel ca-certificates \
               qt6-qtsvg dtl-devel highway-devel libicu-devel onnxruntime-devel libarchive-devel tomlplusplus-devel
             For the tests: git python3.13
  Arch:      sudo pacman -S --needed gcc cmake ninja pkgconf ccache qt6-base qt6-tools qt6-wayland libglvnd \
               sqlite libstemmer yaml-cpp md4c xxhash syntax-highlighting ttf-dejavu rapidjson ca-certificates highway \
               qt6-svg dtl icu onnxruntime-cpu libarchive tomlplusplus
             For the tests: git, and python313 from the AUR
  openSUSE:  sudo zypper install gcc-c++ cmake ninja pkgconf-pkg-config ccache qt6-base-devel \
               qt6-linguist-devel qt6-wayland Mesa-libGL-devel sqlite3-devel snowball-devel yaml-cpp-devel \
               md4c-devel xxhash-devel kf6-syntax-highlighting-devel dejavu-fonts rapidjson-devel ca-certificates \
               qt6-sql-sqlite qt6-network-tls libQt6Svg6 dtl-devel highway-devel libicu-devel \
               libarchive-devel tomlplusplus-devel
             For the tests: git python313
TEXT
}

# install_packages PURPOSE PACKAGE...: installs those of the Debian packages that are missing.
install_packages() {
    local purpose=$1 installed package missing=() as_root=()
    shift
    # dpkg-query fails on a name that it has never seen, and still lists the others.
    # shellcheck disable=SC2016
    installed=$(dpkg-query --show --showformat='<${Package} ${db:Status-Status}>' "$@" 2>/dev/null) || true
    for package; do
        [[ $installed == *"<$package installed>"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local by_hand="  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
    say "These packages are needed $purpose: ${missing[*]}"
    if ((EUID != 0)); then
        has sudo || die "There is no sudo here to install them with. Run this as root, then try again:" "$by_hand"
        say "Using sudo to install them with apt-get, and for nothing else."
        as_root=(sudo)
        sudo true || die "sudo was refused. Run this as root, then try again:" "$by_hand"
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet
        -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300)
    # One broken third-party source fails the update, though the lists that matter arrived.
    "${apt[@]}" update </dev/null >&2 || say "Not every package list could be updated. Trying with those at hand."
    if ! "${apt[@]}" install --yes --no-remove --no-install-recommends "${missing[@]}" </dev/null >&2; then
        die "The packages could not be installed. Mend what apt-get reports above, or run this as root:" "$by_hand"
    fi
}

# set_up PURPOSE [PACKAGE...]: gets what building and running need, and on Debian those further packages.
set_up() {
    local purpose=$1 tool missing=()
    shift
    if uses_apt; then
        local packages=(g++ cmake ninja-build pkgconf ccache qt6-base-dev qt6-tools-dev qt6-l10n-tools
            qt6-qpa-plugins qt6-translations-l10n libgl-dev libsqlite3-dev libstemmer-dev libyaml-cpp-dev
            libxxhash-dev libhwy-dev libmd4c-dev libdtl-dev libicu-dev rapidjson-dev libqt6sql6-sqlite libqt6svg6
            libarchive-dev libtomlplusplus-dev ca-certificates)
        [[ -z ${WAYLAND_DISPLAY:-} ]] || packages+=(qt6-wayland)
        lacks_kf6 || packages+=(libkf6syntaxhighlighting-dev)
        has_font || packages+=(fonts-dejavu-core)
        install_packages "$purpose" "${packages[@]}" "$@"
        return
    fi
    [[ -n ${CXX:-} ]] || has c++ || has g++ || has clang++ || missing+=(g++)
    has ninja || has ninja-build || missing+=(ninja)
    has pkg-config || has pkgconf || missing+=(pkg-config)
    has cmake || missing+=(cmake)
    for tool in "${missing[@]}"; do
        say "$tool is not installed."
    done
    if ((${#missing[@]})); then
        name_needs
        exit 1
    fi
}

# Prints how many compilers to run at once: one a core, as long as each has a gigabyte.
job_count() {
    local jobs gigabytes limit file
    if [[ -n ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]]; then
        echo "$CMAKE_BUILD_PARALLEL_LEVEL"
        return
    fi
    jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    gigabytes=$(awk '/^MemAvailable:/ { print int($2 / 1048576) }' /proc/meminfo 2>/dev/null) || true
    [[ -z $gigabytes ]] || jobs=$((gigabytes < jobs ? gigabytes : jobs))
    # In a container, /proc/meminfo describes the host.
    for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
        if [[ -r $file ]] && read -r limit <"$file" && [[ $limit =~ ^[0-9]+$ ]]; then
            jobs=$((limit >> 30 < jobs ? limit >> 30 : jobs))
        fi
    done
    echo $((jobs > 1 ? jobs : 1))
}

preset_for_tests() {
    if [[ ${CI:-} == true ]]; then echo ci; else echo default; fi
}

# configure PRESET [CMAKE ARGUMENT...]
configure() {
    local made_in output cmake=(cmake -S "$root" -B "$build" --preset "$@")
    made_in=$(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' "$build/CMakeCache.txt" 2>/dev/null) || true
    if [[ -n $made_in && ! $made_in -ef $build ]]; then
        # The old path is in generated sources and virtual environments too, not only in CMake's cache.
        say "${build#"$root"/}/ was made at $made_in, so it is being made again."
        find "$build/" -mindepth 1 -delete
    fi
    if uses_apt && lacks_kf6; then
        unpack_syntax_highlighting "$build/syntax-highlighting" || die "KSyntaxHighlighting could not be unpacked."
    fi
    # It has said what is lost, and the rest builds without it.
    provide_onnxruntime "$build/onnxruntime" || true
    # The second try forgets a generator, compiler or library that is no longer the right one.
    if ! "${cmake[@]}" &>/dev/null && ! output=$("${cmake[@]}" --fresh 2>&1); then
        say "$output" "" "The build could not be configured."
        name_needs
        exit 1
    fi
}

# build_targets TARGET...
build_targets() {
    cmake --build "$build" --parallel "$(job_count)" --target "$@" >&2 ||
        die "The build failed."
}

# Prints the path of a Python that hermes-agent supports. The system's comes first: it is the same in every shell.
find_python() {
    local name candidates=(/usr/bin/python3 python3 python3.13 python3.12 python3.11)
    [[ -z ${PYTHON:-} ]] || candidates=("$PYTHON")
    for name in "${candidates[@]}"; do
        "$name" -c 'import ensurepip, os, sys, venv
if not (3, 11) <= sys.version_info[:2] <= (3, 13):
    sys.exit(1)
print(os.path.realpath(sys.executable))' 2>/dev/null && return
    done
    say "Python 3.11, 3.12 or 3.13 with venv is needed, and is not among: ${candidates[*]}" \
        "Install one, or set PYTHON to its path."
    return 1
}

# make_venv FOLDER REQUIREMENTS: does nothing while the requirements, the interpreter and the place are the same.
make_venv() {
    local folder=$1 requirements=$2 python wanted
    python=$(find_python) || return
    wanted=$(echo "$folder" "$python" && "$python" -VV && cat "$requirements") || return
    if [[ -x $folder/bin/python && -f $folder/made-from && $(<"$folder/made-from") == "$wanted" ]]; then
        return
    fi
    say "Installing ${requirements#"$root"/} into ${folder#"$root"/}."
    "$python" -m venv --clear "$folder" >&2 &&
        "$folder/bin/python" -m pip install --quiet --disable-pip-version-check --no-input -r "$requirements" >&2 &&
        echo "$wanted" >"$folder/made-from"
}

# install_agents FOLDER PACKAGE_JSON: the coding agents for the tests. Where Node.js is missing or too old, as on
# Debian 12, it puts conda-forge's on PATH.
install_agents() {
    local folder=$1 manifest=$2 recent='process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'
    if ! has npm || ! node -e "$recent" 2>/dev/null; then
        [[ -x $folder/node/bin/npm ]] || conda_create "$folder/node" 'nodejs>=20' || return
        PATH=$folder/node/bin:$PATH
    fi
    cmp --silent "$manifest" "$folder/made-from" && return
    say "Installing ${manifest#"$root"/} into ${folder#"$root"/}."
    mkdir -p "$folder" && cp "$manifest" "$folder/package.json" &&
        npm install --prefix "$folder" --no-audit --no-fund --no-package-lock --loglevel=error </dev/null >&2 &&
        cp "$manifest" "$folder/made-from"
}
