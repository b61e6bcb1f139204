# shellcheck shell=bash disable=SC2034
# What this machine has, and how to get the rest. For ./course, tools/doctor and .ci/run to source.

# Debian's packages, by what they are needed for.
for_exercises=(g++ cmake ninja-build make python3 libdeal.ii-dev)
for_building=("${for_exercises[@]}" nlohmann-json3-dev)
for_testing=(libgtest-dev libgmock-dev openmpi-bin git nodejs python3-vtk9)
for_the_book=(doxygen doxygen-awesome-css libjs-katex libjs-lunr)
for_the_slides=(libjs-katex libjs-remark-slide)
for_the_pdf=(chromium chromium-sandbox)
for_slow_tests=("${for_the_pdf[@]}" poppler-utils)

# find_installed PATH: prints the first prefix that holds PATH, of those where CMake would look.
find_installed() {
  local prefix prefixes
  IFS=: read -ra prefixes <<<"${DEAL_II_DIR:-}:${CMAKE_PREFIX_PATH:-}:/usr/local:/usr:/opt/homebrew"
  for prefix in "${prefixes[@]}"; do
    if [[ -n $prefix && -e $prefix/$1 ]]; then
      echo "$prefix"
      return
    fi
  done
  return 1
}

# have PACKAGE: whether what that package brings is here, however it was installed.
have() {
  case $1 in
    g++) command -v "${CXX:-c++}" ;;
    ninja-build) command -v ninja ;;
    nodejs) command -v node ;;
    poppler-utils) command -v pdftotext ;;
    openmpi-bin) command -v mpirun ;;
    # Chromium needs this helper where a user may not make namespaces, as in most containers.
    chromium-sandbox) unshare --user true 2>&1 || [[ -e /usr/lib/chromium/chrome-sandbox ]] ;;
    libdeal.ii-dev) [[ -n ${DEAL_II_DIR:-} ]] || find_installed include/deal.II/base/config.h ;;
    nlohmann-json3-dev) find_installed include/nlohmann/json.hpp ;;
    python3-vtk9) "${COURSE_PYTHON:-/usr/bin/python3}" -I -c 'import vtkmodules' 2>&1 ;;
    libgtest-dev) find_installed include/gtest/gtest.h ;;
    libgmock-dev) find_installed include/gmock/gmock.h ;;
    doxygen-awesome-css) [[ -d ${DOXYGEN_AWESOME_DIR:-/usr/share/doxygen-awesome-css} ]] ;;
    libjs-katex) [[ -f ${KATEX_DIR:-/usr/share/javascript/katex}/katex.min.js ]] ;;
    libjs-lunr) [[ -f ${LUNR_DIR:-/usr/share/javascript/lunr}/lunr.js ]] ;;
    libjs-remark-slide) [[ -f ${REMARK_DIR:-/usr/share/javascript/remark-slide}/remark.js ]] ;;
    *) command -v "$1" ;;
  esac >/dev/null
}

# missing PACKAGE...: prints those that we do not have, on one line.
missing() {
  local package list=
  for package; do
    have "$package" || [[ "$list " == *" $package "* ]] || list+=" $package"
  done
  printf %s "${list# }"
}

# need PACKAGE...: installs those that are missing, or else names them and ends the script.
need() {
  local packages as_root=(env DEBIAN_FRONTEND=noninteractive)
  read -ra packages <<<"$(missing "$@")"
  [[ ${#packages[@]} -gt 0 ]] || return 0

  if ! have apt-get; then
    echo "error: missing, by their Debian names: ${packages[*]}."
    echo "Install them, or load their modules. doc/getting-started.md lists the versions."
    exit 1
  fi
  if [[ $EUID != 0 ]]; then
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing with apt: ${packages[*]}"
  # After an installation that was cut short, apt refuses to work until dpkg has tidied up. What
  # dpkg cannot mend, apt may, or else names.
  "${as_root[@]}" dpkg --configure --pending || true
  # One unreachable repository fails the update, though it may hold none of our packages.
  "${as_root[@]}" apt-get -q update || true
  if ! "${as_root[@]}" apt-get -q install --yes --no-install-recommends "${packages[@]}"; then
    echo "error: the installation failed. As root, run: apt-get install ${packages[*]}"
    exit 1
  fi
} >&2

cores() {
  nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# The memory of the machine in MB, or that of our container if it is less.
memory_mb() {
  local limit bytes=$(($(getconf _PHYS_PAGES) * $(getconf PAGESIZE)))
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit < bytes)); then
    bytes=$limit
  fi
  echo $((bytes / 1000000))
}

# What we allow for one compiler at work on a file that includes deal.II.
mb_per_job=2000

# How many files to compile at once: one on each core, as far as the memory goes.
build_jobs() {
  local jobs=$(($(memory_mb) / mb_per_job))
  ((jobs <= $(cores))) || jobs=$(cores)
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs > 1 ? jobs : 1))}"
}
