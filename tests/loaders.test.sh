#!/usr/bin/env bash
# The stand-ins load all shipped code and refuse what the vendors' loaders refuse; and what a refusal counts as.
# shellcheck source=gpu/lib.sh
. "$(dirname "$0")/gpu/lib.sh"
# shellcheck source=gpu/faulty_code.sh
. "$ROOT/tests/gpu/faulty_code.sh"

machine_with rocm
for object in "$BUILD"/kernels/*.hsaco; do
    target=$(basename "$object" .hsaco)
    smoke "the object for $target" STAND_IN_ARCH="${target/-generic/99}" STAND_IN_RUNS="$target" --kernel copy
    all_results pass
done

code_refused "HIP refuses the object for its own target" hipErrorNoBinaryForGpu STAND_IN_AT_LOAD=209
finds build-failed
smoke "HIP refuses a generic object" STAND_IN_ARCH=gfx1159 --kernel copy
exits 0
finds no-kernel:warning

mkdir "my tools" && cp "$BUILD"/gpucompat{,-worker} "my tools"
run "a blank in the worker's path" "my tools/gpucompat" smoke --format json
all_results pass

machine_with cuda
for code in 209 222; do
    code_refused "CUDA refuses PTX that suits it" "($code)" STAND_IN_AT_LOAD=$code
    finds build-failed
done
smoke "a driver for CUDA 8" STAND_IN_API=8000 STAND_IN_PTX=50 --kernel copy
exits 0
finds no-kernel:warning
smoke "the oldest driver and GPU" STAND_IN_API=9000 STAND_IN_PTX=60 STAND_IN_ARCH=50
results fp16=skip
smoke "the driver's compiler is turned off" CUDA_DISABLE_PTX_JIT=1 --kernel copy
finds no-jit:warning

while IFS='|' read -r fault edit error; do
    own_kernels
    sed -i "$edit" kernels/base.ptx
    code_refused "PTX $fault" "$error"
done <<'END'
that is newer than the driver|s/^.version .*/.version 8.8/|CUDA_ERROR_UNSUPPORTED_PTX_VERSION
without a version|/^.version/d|CUDA_ERROR_INVALID_PTX
for a newer GPU|s/^.target .*/.target sm_90/|CUDA_ERROR_INVALID_PTX
in which the kernel is a plain function|s/.entry smoke_copy/.func smoke_copy/|CUDA_ERROR_NOT_FOUND
END

machine_with rocm
check_hsaco_refusals STAND_IN_ARCH=gfx90a

machine_with oneapi
check_spirv_refusals STAND_IN_TYPES=1
finish
