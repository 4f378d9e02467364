#!/bin/sh
# Compiles the programs that `--compilation-cache-mode dump-cl-files` has exported. It needs no device.
#
#     compile-exported.sh DIR                       with $CLANG and $LLVM_SPIRV, to SPIR-V
#     compile-exported.sh DIR MODE PROGRAM [ARG...]  with the vendor's program; MODE is spir-v or binary
set -eu

folder=$1 mode=${2:-spir-v} status=0
shift $(($# > 1 ? 2 : 1))

compile() {
    if [ $# -gt 0 ]; then
        xargs "$@" --mode="$mode" --source="$name.cl" --output="$output" \
            --cl-device-info="$device.info" -- <"$name.options"
    else
        "${CLANG:-clang-15}" "@$device.clang" "@$name.options" "$name.cl" -o "$name.bc" &&
            "${LLVM_SPIRV:-llvm-spirv-15}" "@$device.llvm-spirv" "$name.bc" -o "$output"
    fi
}

for source in "$folder"/*.cl; do
    name=${source%.cl}
    device=${name%-*} output=$name
    [ "$mode" = binary ] || output=$name.spv$(sed -n 's/^CL_DEVICE_ADDRESS_BITS=//p' "$device.info")
    compile "$@" || { echo "$source does not compile" >&2 && rm -f "$output" && status=1; }
    rm -f "$name.bc"
done
exit $status
