#!/usr/bin/env bash
# A GPU that is healthy, hidden or busy is never called broken, also on WSL2 and Jetson; one that is broken still is.
# shellcheck source=gpu/lib.sh
. "$(dirname "$0")/gpu/lib.sh"

declare -A visible=([cuda]=CUDA_VISIBLE_DEVICES [rocm]=HIP_VISIBLE_DEVICES [oneapi]=ZE_AFFINITY_MASK)
declare -A no_memory=([cuda]=2 [rocm]=2 [oneapi]=0x70000003) unknown=([cuda]=999 [rocm]=999 [oneapi]=0x7ffffffe)

# skipped FINDING...: nothing ran, and nothing is blamed.
skipped() {
    exits 0
    finds "$@"
    json '.status == "skipped" and all(.machines[0].drivers[]; .state != "broken")'
}

machine_with cuda
smoke "prohibited mode" STAND_IN_MODE=2
skipped device-busy:warning
prints "is in prohibited compute mode"
smoke "prohibited mode, and needed" STAND_IN_MODE=2 --backend cuda
exits 4
smoke "exclusive mode, and free" STAND_IN_MODE=3
all_results pass
for code in 46 101; do
    smoke "exclusive mode, and taken ($code)" STAND_IN_MODE=3 STAND_IN_AT_OPEN=$code
    skipped device-busy:warning
done
smoke "exclusive mode, and broken" STAND_IN_MODE=3 STAND_IN_AT_OPEN=999
exits 3
smoke "error 101 in the default mode" STAND_IN_AT_OPEN=101
exits 3

for backend in cuda rocm oneapi; do
    machine_with $backend
    smoke "$backend: too busy to be described" STAND_IN_AT_QUERY="${no_memory[$backend]}"
    skipped device-busy:warning
    smoke "$backend: cannot be described" STAND_IN_AT_QUERY="${unknown[$backend]}"
    exits 3
    finds query-failed
done

machine_with cuda
rm "$SYSROOT/dev/nvidia-uvm"
for value in "" -1 NoDevFiles; do
    smoke "hidden by '$value', and CUDA has not been used since the boot" CUDA_VISIBLE_DEVICES=$value
    skipped hidden-device:warning
done
smoke "asked for, and a device file is missing" CUDA_VISIBLE_DEVICES=0 STAND_IN_AT_INIT=100
finds device-file-missing

machine_with cuda
card 0000:81:00.0 0x10de 0x128b nouveau 0x030000
smoke "hidden, beside an old display card" CUDA_VISIBLE_DEVICES=
skipped hidden-device:warning wrong-module:warning

machine_with rocm
chmod 000 "$SYSROOT/dev/kfd"
if needs "an unprivileged user" as_nobody true; then
    run "hidden, and closed to this job" as_nobody env CUDA_VISIBLE_DEVICES= "$GPUCOMPAT" smoke --format json
    skipped hidden-device:warning
fi

machine_with oneapi
smoke "an empty mask hides nothing" ZE_AFFINITY_MASK= STAND_IN_AT_INIT=0x78000001
finds device-not-listed:warning

for backend in cuda rocm oneapi; do
    wsl_with $backend 2
    smoke "WSL2, $backend: healthy" --backend $backend
    exits 0
    finds
    json '.machines[0] | .details.platform == "WSL2" and (.devices | length == 2)'
    smoke "WSL2, $backend: all are hidden, and nothing else shows them" "${visible[$backend]}=-1" STAND_IN_AT_MANAGER=2
    exits 0
    json '.findings | length > 0 and all(.id == "hidden-device" and .severity == "note")'
    prints "${visible[$backend]}=-1 may be hiding one"
done

for backend in cuda rocm; do
    wsl_with $backend 2
    smoke "WSL2, $backend: all are hidden" "${visible[$backend]}="
    exits 0
    all_results skip
    json 'all(.findings[]; .id == "hidden-device")'
    machine_file /.dockerenv
    smoke "WSL2, $backend: one is hidden, in a container" "${visible[$backend]}=1" --kernel copy
    finds hidden-device:note
done

wsl_with cuda
smoke "WSL2: NVML sees the GPU and CUDA does not" STAND_IN_AT_INIT=100
exits 3
finds device-not-listed
prints "driver in Windows"

jetson
smoke "Jetson: healthy" --backend cuda
exits 0
finds
json '.machines[0] | .details.platform == "Jetson" and .drivers.nvidia.cuda == "11.4" and
    (.devices | length == 1 and .[0].arch == "sm_87" and .[0].integrated)'
smoke "Jetson with NVML: healthy" STAND_IN_AT_MANAGER=0
finds
all_results pass
smoke "Jetson with NVML: hidden" STAND_IN_AT_MANAGER=0 CUDA_VISIBLE_DEVICES=
skipped hidden-device:warning
json '.machines[0].devices | length == 1 and .[0].arch == "sm_87"'
smoke "Jetson: broken, beside a desktop's NVML" STAND_IN_AT_INIT=999 STAND_IN_AT_MANAGER=18
exits 3
finds init-failed
smoke "Jetson: a library of another release" STAND_IN_AT_INIT=804
finds driver-mismatch
omits "data-center"

rm -r "$SYSROOT/sys/module/nvidia"
smoke "Jetson without NVML or the nvidia module: hidden" CUDA_VISIBLE_DEVICES=
skipped hidden-device:warning
json '.machines[0].drivers.nvidia.cuda == "11.4"'

chmod 000 "$SYSROOT/dev/nvmap"
if needs "an unprivileged user" as_nobody true; then
    run "Jetson: permissions" as_nobody env STAND_IN_AT_INIT=999 "$GPUCOMPAT" smoke --format json
    finds no-permission
    prints "no permission for /dev/nvmap"
fi

rm "$SYSROOT/dev/nvmap"
machine_file /.dockerenv
smoke "Jetson: a container without the GPU" STAND_IN_AT_INIT=999
skipped container-without-device:warning
prints "--runtime nvidia"
finish
