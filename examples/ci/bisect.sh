#!/usr/bin/env bash
# Finds the commit of a driver that broke some cases, or with --mended the one that mended them:
#
#   git bisect start BAD GOOD
#   git bisect run bisect.sh 'ninja -C build' int_sat_float --opencl-library build/libdriver.so
#
# The first argument builds the driver. The rest go to `clverify run`.
set -uo pipefail

# What git bisect run makes of an exit status.
old=0 new=1 untestable=125 abort=255

failed=$new passed=$old
if [ "${1-}" = --mended ]; then
    failed=$old passed=$new
    shift
fi
if [ $# -lt 2 ]; then
    echo "usage: git bisect run $0 [--mended] BUILD_COMMAND PATTERN... [FLAG...]" >&2
    exit $abort
fi
build=$1
shift
# A mistake in the arguments would make every commit look untestable.
clverify list "$@" >/dev/null || exit $abort
bash -c "$build" || exit $untestable

scratch=$(mktemp -d) || exit $abort
trap 'rm -rf "$scratch"' EXIT
# A driver's cache would bring back the kernels that another commit compiled.
XDG_CACHE_HOME=$scratch POCL_CACHE_DIR=$scratch MESA_SHADER_CACHE_DISABLE=true CUDA_CACHE_DISABLE=1 \
    clverify run "$@" --results "$scratch/results.jsonl"
status=$?

has() {
    grep -Eqs "$1" "$scratch/results.jsonl"
}

# Against a baseline, status 1 may mean only that a known fault is not there yet.
if [ $status = 1 ] && has '"expectation":"unexpected-pass"' &&
    ! has '"expectation":"(new-failure|unexpected-skip)"'; then
    has '"verdict":"(error|cancelled)"' && exit $untestable
    exit "$passed"
fi
case $status in
0) exit "$passed" ;;
1) exit "$failed" ;;
*) exit $untestable ;;
esac
