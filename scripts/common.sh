# shellcheck shell=bash
# Sourced by the other scripts.

set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# scripts/test-install takes most of its objects from build/, through ccache. They match if the
# options do, and the paths as seen from the build folder.
export CCACHE_DIR=$root/build/ccache CCACHE_BASEDIR=$root
# nvcc's preprocessed text leaves out the host's branches, so there ccache compares the files.
shared_options=(-DVORTICA_WERROR="${CI:-OFF}" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  "-DCMAKE_CUDA_COMPILER_LAUNCHER=env;CCACHE_DEPEND=1;ccache")

openvdb_packages=(libopenvdb-dev libboost-iostreams-dev)
render_packages=(python3-glad libegl1 libegl-mesa0 libgl1-mesa-dri)
viewer_packages=("${render_packages[@]}" libglfw3-dev libimgui-dev libstb-dev pkg-config fonts-dejavu-core
  libgl1 libglx-mesa0)
drill_packages=("${viewer_packages[@]}" libbullet-dev librecast-dev libmeshoptimizer-dev libopenal-dev)

# Installs those of the Debian or Ubuntu packages that are missing.
install_packages() {
  if ! command -v apt-get > /dev/null; then
    echo "This system has no apt-get. It needs its own versions of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
}

install_build_packages() {
  install_packages g++ cmake ninja-build git ca-certificates libeigen3-dev libhwy-dev libtbb-dev \
    libassimp-dev libfmt-dev libtomlplusplus-dev libxxhash-dev libcli11-dev nlohmann-json3-dev "$@"
}

install_linters() {
  install_packages clang-format-16 clang-tidy-22 shellcheck
}

# Puts the Python tools of requirements-dev.txt in build/venv.
install_python_tools() {
  install_packages python3 python3-dev python3-venv
  local venv=$root/build/venv
  cmp -s "$root/requirements-dev.txt" "$venv/installed.txt" && return
  python3 -m venv "$venv"
  # Python compiles the few modules that are imported.
  "$venv/bin/pip" install -q --disable-pip-version-check --no-compile -r "$root/requirements-dev.txt"
  # The package that CMake lays out in build/python.
  echo "$root/build/python" > "$("$venv/bin/python" -c 'import site; print(site.getsitepackages()[0])')/vortica.pth"
  cp "$root/requirements-dev.txt" "$venv/installed.txt"
}

# configure FOLDER [CMAKE OPTIONS]. A folder that the user configured keeps its generator.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$root/$1" --log-level=WARNING "${@:2}" > /dev/null
}

# build FOLDER [TARGET]
build() {
  cmake --build "$root/$1" --parallel "$(nproc)" ${2:+--target "$2"}
}

# Configures build/ with everything turned on, unless the caller has.
configure_all() {
  [[ -z ${VORTICA_CONFIGURED:-} ]] || return 0
  install_build_packages ccache catch2 libbenchmark-dev python3-openvdb "${openvdb_packages[@]}" \
    "${drill_packages[@]}" ffmpeg xvfb xdotool x11-utils
  install_python_tools
  local python=$root/build/venv/bin/python
  configure build -DVORTICA_TESTS=ON -DVORTICA_BENCHMARKS=ON "${shared_options[@]}" \
    -DVORTICA_CUDA="${VORTICA_CUDA:-AUTO}" -DVORTICA_OPENVDB=ON -DVORTICA_VIEWER=ON -DVORTICA_DRILL=ON \
    -DVORTICA_PYTHON=ON -DPython_EXECUTABLE="$python" -Dpybind11_DIR="$("$python" -m pybind11 --cmakedir)"
}

# time_peers FOLDER BENCHMARK "PACKAGES" [ARGUMENTS]
time_peers() {
  local venv=$root/build/$1 packages
  read -ra packages <<< "$3"
  configure_all
  build build vortica-python
  "$root/build/venv/bin/python" -m venv "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check --upgrade "${packages[@]}" tqdm
  PYTHONPATH=$root/build/python exec "$venv/bin/python" "$root/benchmarks/$2" "${@:4}"
}
