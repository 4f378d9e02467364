"""A vendor's offline compiler: the driver's own for a binary, and Clang for SPIR-V.

It notes each call in the file `calls`. DEFECT names one way for it to go wrong.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

parser = argparse.ArgumentParser()
for flag in ("--mode", "--source", "--output", "--cl-device-info"):
    parser.add_argument(flag, required=True)
parser.add_argument("options", nargs="*")
given = parser.parse_args()
defect = os.environ.get("DEFECT", "")
source = Path(given.source).read_text()
with open("calls", "a") as calls:
    print(json.dumps(vars(given) | {"info": Path(given.cl_device_info).read_text()}), file=calls)

if defect == "refuses" or defect == "refuses-rtp" and "_rtp(" in source:
    sys.exit("internal compiler error")
if defect == "hangs":
    time.sleep(1e6)
if defect == "writes-nothing":
    sys.exit()
if defect == "miscompiles":
    source = source.replace("_rte(", "_rtz(")
if defect == "imports":
    source = "int lost(float);\n" + source.replace("convert_int_rte(", "lost(")
if defect == "mixes-up":
    source = "__kernel void other(__global int *out) { *out = 1; }"

if given.mode == "binary":
    os.environ.pop("OPENCL_LAYERS", None)
    import pyopencl

    context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
    (code,) = pyopencl.Program(context, source).build(given.options, cache_dir=False).binaries
else:
    clang = "clang-15 -c -emit-llvm -O0 -target spir64 -cl-std=CL1.2 -x cl - -o -".split()
    bitcode = subprocess.check_output(clang + given.options, input=source.encode())
    code = subprocess.check_output(["llvm-spirv-15", "-o", "-"], input=bitcode)

damaged = {
    "writes-junk": b"junk" * 64,
    "cuts-short": code[:-4],
    "writes-no-ids": code[:12] + bytes([1, 0, 0, 0]) + code[16:],
}
Path(given.output).write_bytes(damaged.get(defect, code))
