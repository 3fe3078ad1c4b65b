#!/usr/bin/env bash
# The vendors' real headers, compilers and libraries, as far as they go without a GPU. .ci/setup-gpu installs them.
# shellcheck source=gpu/lib.sh disable=SC2016
. "$(dirname "$0")/gpu/lib.sh"
# shellcheck source=gpu/faulty_code.sh
. "$ROOT/tests/gpu/faulty_code.sh"

CONDA=${GPUCOMPAT_TEST_CONDA:-$WORK/no-conda}
CUDA=$CONDA/targets/x86_64-linux
[ -d "$CUDA" ] || CUDA=/usr/local/cuda
ROCM=${ROCM_PATH:-/opt/rocm}
KERNELS=$ROOT/data/kernels
PATH=$PATH:/sbin

if sanitized; then
    skip "Intel's driver uses RTLD_DEEPBIND, which AddressSanitizer forbids"
    finish
fi

# header VENDOR FILE FOLDER
header() {
    needs "$3/$2" test -f "$3/$2" || return
    run "our declarations against $3/$2" cc -std=c11 -fsyntax-only "-DCHECK_$1" -isystem "$3" "$ROOT/tests/gpu/headers.c"
    exits 0
}
header CUDA cuda.h "$CUDA/include"
header NVML nvml.h "$CUDA/include"
header HIP hip/hip_runtime_api.h /usr/include
header RSMI rocm_smi/rocm_smi.h /usr/include
header RSMI rocm_smi/rocm_smi.h "$CONDA/include"
# Neither Debian 12 nor the conda environment has AMD SMI, so CI cannot insist on it.
[ ! -f "$ROCM/include/amd_smi/amdsmi.h" ] || header AMDSMI amd_smi/amdsmi.h "$ROCM/include"
header LEVEL_ZERO level_zero/ze_api.h /usr/include

if needs "clang-22 with lld and LLVM" hash clang-22 ld.lld-22 llvm-objcopy-22 llvm-objdump-22; then
    run "the committed kernels match their source (make kernels renews them)" "$ROOT/scripts/kernels" rebuilt
    exits 0
    check "the PTX and SPIR-V should be the same" diff -rq --exclude '*.gz' rebuilt "$KERNELS"
    check "the AMD objects should be the same" cmp <(gzip -dc rebuilt/amdgpu.tar.gz) <(gzip -dc "$KERNELS/amdgpu.tar.gz")
    for object in "$BUILD"/kernels/*.hsaco; do
        run "${object##*/}" llvm-objdump-22 -d "$object"
        check "should compute in fp16 and fp64, and have a barrier and an atomic" \
            awk '/v_mul_f16/ {h++} /v_mul_f64/ {d++} /s_barrier/ {b++} /atomic_add/ {a++} END {exit !(h && d && b && a)}' "$OUT"
    done
fi

# Hidden arguments or scratch memory would make a launch depend on the release of HIP.
if needs "comgr 6.3" test -f "$CONDA/lib/libamd_comgr.so.2" && needs "comgr's header" test -f /usr/include/amd_comgr.h; then
    run "the reader of code objects" cc "$ROOT/tests/gpu/read_with_comgr.c" -o read-with-comgr -lamd_comgr
    exits 0
    for object in "$BUILD"/kernels/*.hsaco; do
        target=$(basename "$object" .hsaco)
        run "comgr: $target" env LD_LIBRARY_PATH="$CONDA/lib" ./read-with-comgr "$object"
        case $target in
        gfx950 | gfx1153 | gfx125?) ;; # newer than this comgr
        *) check "should name the target, with no feature fixed" grep -qx "amdgcn-amd-amdhsa--$target" "$OUT" ;;
        esac
        check "should find eight kernels that take (out, in, n)" test "$(grep -cx \
            'smoke_.*\.kd global_buffer:8 global_buffer:8 by_value:4 scratch:0 group:256' "$OUT")" = 8
    done
fi

run "the PTX is old enough for every driver, and computes in fp16" cat "$KERNELS"/*.ptx
check "should be PTX 6.0" test "$(grep -c '^\.version 6\.0$' "$OUT")" = 3
prints mul.rn.f16
ptxas=$CONDA/bin/ptxas targets=(53 61 70 80 87 90 120)
[ -x "$ptxas" ] || ptxas=$CUDA/bin/ptxas targets=(75 86)
if needs ptxas test -x "$ptxas"; then
    for target in "${targets[@]}"; do
        for module in base fp16 fp64; do
            run "ptxas: $module for sm_$target" "$ptxas" -arch="sm_$target" "$KERNELS/$module.ptx" -o cubin
            exits 0
        done
    done
fi

for module in base fp16 fp64; do
    if needs spirv-val hash spirv-val; then
        run "spirv-val: $module" spirv-val --target-env spv1.0 "$KERNELS/$module.spv"
        exits 0
    fi
    needs "Intel's compiler" hash ocloc || continue
    for device in tgllp pvc; do
        run "ocloc: $module for $device" ocloc compile -spirv_input -file "$KERNELS/$module.spv" -device $device
        if [ $module-$device = fp64-tgllp ]; then prints "Double type is not supported"; else exits 0; fi
    done
done

if needs "PoCL 7" test -f "$CONDA/etc/OpenCL/vendors/pocl.icd"; then
    run "the SPIR-V runs on PoCL" env LD_LIBRARY_PATH="$CONDA/lib" OCL_ICD_VENDORS="$CONDA/etc/OpenCL/vendors" \
        PATH="$CONDA/bin:$PATH" POCL_CACHE_DIR="$WORK/pocl" "$BUILD/tests/gpu/on-opencl" 3>/dev/null
    check "all nine should pass" test "$(grep -c ': pass$' "$OUT")" = 9
fi

# What follows expects the real libraries to find nothing.
run "this machine" "$GPUCOMPAT" probe --format json
if ! json_holds '.machines[0].devices == []'; then
    skip "this machine has a GPU: see docs/hardware.md"
    finish
fi

# use FILE [SONAME]: puts a real library on the path, in a folder of its own. conda's need its C++ runtime.
use() {
    needs "$1" test -f "$1" || return
    mkdir -p "$WORK/real"
    ln -sf "$1" "$WORK/real/${2:-${1##*/}}"
    [[ $1 != "$CONDA"/lib/* ]] || ln -sf "$CONDA"/lib/{libstdc++.so.6,libgcc_s.so.1} "$WORK/real"
    export LD_LIBRARY_PATH=$WORK/real
}
real_machine() {
    new_machine
    rm -rf "$WORK/real"
    unset LD_LIBRARY_PATH
}
installed() { ldconfig -p | grep -q "$1"; }
detail() { json --arg name "$1" --arg text "$2" '.machines[0].details[$name] | contains($text)'; }

real_machine
if use "$CUDA/lib/stubs/libcuda.so" libcuda.so.1 && use "$CUDA/lib/stubs/libnvidia-ml.so" libnvidia-ml.so.1; then
    smoke "the stubs, and no GPU"
    exits 0
    finds stub-library:note
    detail NVML NVML_ERROR_DRIVER_NOT_LOADED
    gpus cuda 1
    smoke "the stubs, and a GPU"
    exits 3
    finds stub-library
    prints "stubs/libcuda.so is the toolkit's stub"
fi

real_machine
# It would create /dev/nvidiactl if it could.
if use "$CONDA/cuda-compat/libcuda.so.1" && needs "an unprivileged user" as_nobody true; then
    run "NVIDIA's driver library, and no GPU" as_nobody "$GPUCOMPAT" smoke --format json
    exits 0
    finds
    detail CUDA "cuInit returned CUDA_ERROR_NO_DEVICE"
    json '.status == "skipped" and .machines[0].drivers.nvidia.state == "none"'
    card 0000:1a:00.0 0x10de 0x20b0
    run "NVIDIA's driver library, and no module" as_nobody "$GPUCOMPAT" smoke --format json
    exits 3
    finds module-not-loaded
fi

real_machine
if needs HIP installed libamdhip64.so && needs "Intel's driver" installed libze_intel_gpu.so; then
    smoke "HIP, ROCm SMI and Level Zero, and no GPU"
    exits 0
    finds
    json '.status == "skipped"'
    detail HIP "hipInit returned hipError"
    detail "Level Zero" "zeInit returned ZE_RESULT_ERROR_UNINITIALIZED"

    simulation=(NEOReadDebugKeys=1 SetCommandStreamReceiver=1 AUBDumpCaptureFileName=/dev/null)
    smoke "Intel's driver in simulation" "${simulation[@]}" ProductFamilyOverride=tgllp
    exits 3
    finds wrong-result
    json '[.smoke[] | select(.kernel != "fp64").detail] | length == 8 and all(. == "every call succeeded, but the output was never written")'
    json '.machines[0].devices | length == 1 and (.[0] | .arch == "tgllp" and .integrated and .fp16 and .fp64 == false)'
    smoke "two simulated cards of two tiles" "${simulation[@]}" ProductFamilyOverride=pvc OverrideMaxWorkgroupSize=256 \
        CreateMultipleRootDevices=2 CreateMultipleSubDevices=2 --kernel transfer
    json '[.smoke[].name | sub(".*, "; "")] == ["tile 0", "tile 1", "tile 0", "tile 1"]'
    check_spirv_refusals "${simulation[@]}" ProductFamilyOverride=tgllp
    GPUCOMPAT=$BUILD/gpucompat
    if use "$CONDA/lib/libze_loader.so.1" && use "$CONDA/lib/libze_validation_layer.so.1" &&
        use "$CONDA/lib/libze_tracing_layer.so.1"; then
        smoke "the simulation under a recent loader's validation layer" "${simulation[@]}" ProductFamilyOverride=skl \
            ZE_ENABLE_VALIDATION_LAYER=1 ZE_ENABLE_PARAMETER_VALIDATION=1
        json '.smoke | length == 9 and all(.detail | startswith("every call succeeded"))'
    fi
fi

# As much of an MI210's sysfs as ROCm SMI reads.
radeon_sysfs() {
    local address=0000:3a:00.0 file value nodes=/sys/class/kfd/kfd/topology/nodes
    local device=/sys/bus/pci/devices/$address
    card $address 0x1002 0x740f amdgpu 0x038000
    while read -r file value; do machine_file "$file" "$(printf %b "$value")"; done <<END
$device/subsystem_vendor 0x1002
$device/subsystem_device 0x0c34
$device/revision 0x02
$device/product_name AMD Instinct MI210
$device/unique_id 5e71a15e71a15e71
$device/vbios_version 113-D67301-063
$device/mem_info_vram_total 68702699520
$device/hwmon/hwmon0/name amdgpu
$device/hwmon/hwmon0/temp1_input 43000
$device/hwmon/hwmon0/temp1_label edge
$device/hwmon/hwmon0/in0_label vddgfx
$device/drm/card0/dev 226:0
$device/drm/renderD128/dev 226:128
/sys/module/amdgpu/version 6.8.5
/sys/module/amdgpu/initstate live
$nodes/0/gpu_id 0
$nodes/0/name
$nodes/0/properties cpu_cores_count 8\\nsimd_count 0\\nlocation_id 0\\ndomain 0\\ndrm_render_minor 0
$nodes/1/gpu_id 4242
$nodes/1/name aldebaran
$nodes/1/properties cpu_cores_count 0\\nsimd_count 416\\nhive_id 0\\narray_count 8\\nsimd_arrays_per_engine 1\\ncu_per_simd_array 13\\ngfx_target_version 90010\\nlocation_id 14848\\ndomain 0\\ndrm_render_minor 128\\nunique_id 6805398027549302385
$nodes/1/mem_banks/0/properties size_in_bytes 68702699520
END
    mkdir -p "$SYSROOT$nodes"/{0,1}/io_links "$SYSROOT"/sys/class/{drm,hwmon}
    for file in drm/card0 drm/renderD128 hwmon/hwmon0; do
        ln -s "$device/$file" "$SYSROOT/sys/class/$file"
        ln -s "$device" "$SYSROOT$device/$file/device"
    done
}
with_that_sysfs() {
    unshare --user --map-root-user --mount sh -c 'mount --bind "$0/sys" /sys && mount -t tmpfs none /dev/shm && exec "$@"' "$SYSROOT" "$@"
}

for library in "$(ldconfig -p | awk '/librocm_smi64.so/ {print $NF; exit}')" "$CONDA/lib/librocm_smi64.so.1"; do
    real_machine
    radeon_sysfs
    use "${library:-librocm_smi64.so}" librocm_smi64.so.1 || continue
    needs "a mount namespace" with_that_sysfs true || continue
    run "$library on a made-up sysfs" with_that_sysfs "$GPUCOMPAT" probe --format json
    json '.machines[0].devices | length == 1 and (.[0] | .arch == "gfx90a" and .memory_mib == 65520 and .problem == "/dev/kfd does not exist")'
    detail 0000:3a:00.0 "VBIOS 113-D67301-063; 43 C"
    omits 5e71a1
done
finish
