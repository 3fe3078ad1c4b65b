# Faulty device code, and what a loader does with it. The stand-ins and the real loaders pass the same checks.
# Needs tests/gpu/lib.sh.
# shellcheck shell=bash disable=SC2034 # smoke reads GPUCOMPAT

# Has `smoke` take its kernels from the folder kernels, a fresh copy of the shipped ones for the test to damage.
own_kernels() {
    rm -rf "$WORK/kernels"
    cp -r "$BUILD/kernels" "$WORK/kernels"
    export GPUCOMPAT_TEST_KERNELS=$WORK/kernels

    mkdir -p "$WORK/bin"
    cp "$BUILD/gpucompat" "$WORK/bin"
    cp "$BUILD/tests/gpu/worker-on-files" "$WORK/bin/gpucompat-worker"
    GPUCOMPAT=$WORK/bin/gpucompat
}

# overwrite FILE OFFSET BYTES: the bytes are written as for printf.
overwrite() { printf %b "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# code_refused TITLE ERROR [NAME=VALUE...]: the copy kernel fails with that error, or crashes if ERROR is "crash".
code_refused() {
    smoke "$1" "${@:3}" --kernel copy
    exits 3
    if [ "$2" = crash ]; then
        results copy=crash
    else
        results copy=fail
        prints "$2"
    fi
}

# check_hsaco_refusals NAME=VALUE...: HIP 6.1, on a gfx90a with sramecc on and xnack off.
check_hsaco_refusals() {
    local object=kernels/gfx90a.hsaco fault offset bytes option error
    while IFS='|' read -r fault offset bytes error; do
        own_kernels
        overwrite $object "$offset" "$bytes"
        code_refused "a code object $fault" "$error" "$@"
    done <<'END'
that is no ELF file|0|plain text|hipErrorInvalidKernelFile
without section names|62|\0\0|crash
for another system|7|\0|hipErrorNoBinaryForGpu
of version 7|8|\05|hipErrorNoBinaryForGpu
that needs xnack on|49|\07|hipErrorNoBinaryForGpu
that needs sramecc off|49|\011|hipErrorNoBinaryForGpu
without segments|56|\0\0|hipErrorNoBinaryForGpu
END

    cp kernels/gfx908.hsaco $object
    code_refused "a code object for another target" hipErrorNoBinaryForGpu "$@"

    needs "LLVM 22" hash llvm-objcopy-22 || return 0
    while read -r option error; do
        own_kernels
        llvm-objcopy-22 "$option" $object
        code_refused "a code object after objcopy $option" "$error" "$@"
    done <<'END'
--strip-all crash
--remove-section=.note hipErrorNoBinaryForGpu
--strip-symbol=smoke_fp16.kd hipErrorNoBinaryForGpu
--localize-symbol=smoke_copy.kd hipErrorNoBinaryForGpu
END
}

# check_spirv_refusals NAME=VALUE...: Intel's driver 22.43, on a device without fp64.
check_spirv_refusals() {
    own_kernels
    overwrite kernels/base.spv 5 '\06'
    code_refused "SPIR-V 1.6" crash "$@"

    overwrite kernels/base.spv 0 'plain text'
    code_refused "no SPIR-V" crash "$@"

    cp kernels/fp64.spv kernels/base.spv
    code_refused "SPIR-V with a type that the device lacks" ZE_RESULT_ERROR_MODULE_BUILD_FAILURE "$@"

    cp kernels/fp16.spv kernels/base.spv
    code_refused "SPIR-V without the kernel" ZE_RESULT_ERROR_INVALID_KERNEL_NAME "$@"
}
