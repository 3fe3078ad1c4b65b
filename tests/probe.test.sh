#!/usr/bin/env bash
# What the probe finds on made-up machines, and why it says that a GPU cannot be used.
# shellcheck source=gpu/lib.sh disable=SC2016
. "$(dirname "$0")/gpu/lib.sh"

probe() { run "$1" "$GPUCOMPAT" probe --format json; }

new_machine
card 0000:00:0b.0 0x8086 0x7d1d intel_vpu 0x120000
card 0000:03:00.0 0x1a03 0x2000 ast 0x030000
card 0000:04:00.0 0x10de 0x22a3 nvidia-nvswitch 0x068000
probe "a neural processor, a server's display and a switch are no GPUs"
exits 0
finds
json '.machines[0] | .devices == [] and all(.drivers[]; .state == "none")'

new_machine
gpus cuda 2 && gpus rocm 1 && gpus oneapi 1
probe "three vendors"
finds
json '[.machines[0].devices[] | [.device, .arch, .pci, .memory_mib, .datacenter, .problem]] == [
    ["cuda:0", "sm_80", "0000:1a:00.0", 16384, true, null], ["cuda:1", "sm_80", "0000:1b:00.0", 16384, false, null],
    ["rocm:0", "gfx90a", "0000:3a:00.0", 16384, null, null], ["oneapi:0", "pvc", "0000:5a:00.0", 16384, true, null]]'
json '.machines[0].drivers | [.nvidia.version, .nvidia.cuda, .amdgpu.version, ."level-zero".version] == ["550.54.15", "12.4", "6.8.5", "1.3.26516"]'
run "a profile" env STAND_IN_NAME='A "100": #1' "$GPUCOMPAT" probe --format yaml
prints 'nvidia: {version: "550.54.15", cuda: "12.4"}'
prints '{vendor: nvidia, name: "A \"100\": #1", arch: sm_80, memory-mib: 16384, integrated: false, datacenter: true,'
run "the report" env USER=maria CUDA_VISIBLE_DEVICES=GPU-5e71a100-0000-0001 \
    LD_LIBRARY_PATH="$STAND_INS:$HOME/lib:/scratch/maria/lib:/opt/mariadb:/maria" "$GPUCOMPAT" probe
prints "Stand-in MI210, gfx90a, 16384 MiB"
prints "VBIOS 113-D67301-063; 41 C"
prints ':~/lib:/scratch/$USER/lib:/opt/mariadb:/maria'
omits 5e71a100
run "a hang at the start" env STAND_IN_AT_INIT=hang "$GPUCOMPAT" smoke --format json --timeout 2
exits 3
finds probe-hang probe-hang probe-hang

declare -A no_device=([cuda]=100 [rocm]=100 [oneapi]=0x78000001) node=([cuda]=/dev/nvidiactl [rocm]=/dev/kfd [oneapi]=/dev/dri/renderD160)
declare -A visible=([cuda]=CUDA_VISIBLE_DEVICES [rocm]=HIP_VISIBLE_DEVICES [oneapi]=ZE_AFFINITY_MASK)
declare -A library=([cuda]=libcuda.so.1 [rocm]=libamdhip64.so.6 [oneapi]=libze_loader.so.1)

for backend in cuda rocm oneapi; do
    silent=STAND_IN_AT_INIT=${no_device[$backend]}
    machine_with $backend 2
    smoke "$backend: a crash at the start" STAND_IN_AT_INIT=abort
    exits 3
    finds probe-crash
    all_results fail

    smoke "$backend: one is hidden" "${visible[$backend]}=1" STAND_IN_AT_LAUNCH=wrong STAND_IN_DEVICE=0 --kernel copy
    exits 0
    finds hidden-device:note
    json '[.smoke[].result] == ["pass", "skip"]'
    smoke "$backend: all are hidden" "${visible[$backend]}=9"
    exits 0
    finds hidden-device:warning
    prints "hidden by ${visible[$backend]}=9"

    mkdir -p bad && echo 'not a library' >"bad/${library[$backend]}"
    smoke "$backend: a damaged library" LD_LIBRARY_PATH="$WORK/bad:$STAND_INS"
    exits 3
    finds bad-library
    prints "bad/${library[$backend]}"
    rm -r bad

    if needs "an unprivileged user" as_nobody true; then
        machine_with $backend
        chmod 000 "$SYSROOT${node[$backend]}"
        run "$backend: permissions" as_nobody env "$silent" "$GPUCOMPAT" smoke --format json
        exits 3
        finds no-permission
        prints "no permission for ${node[$backend]}"
    fi

    machine_with $backend
    rm "$SYSROOT${node[$backend]}"
    smoke "$backend: no device file" "$silent"
    exits 3
    finds device-file-missing
    machine_file /.dockerenv
    smoke "$backend: a container without the device" "$silent"
    exits 0
    finds container-without-device:warning
    all_results skip

    machine_with $backend
    rm -r "$SYSROOT"/sys/bus/pci/devices/*/driver
    smoke "$backend: no kernel module" "STAND_IN_${backend^^}=0"
    exits 3
    finds module-not-loaded
    json '[.machines[0].drivers[].state] | sort == ["broken", "none", "none"]'
done

while read -r backend code expected finding; do
    machine_with "$backend"
    smoke "$backend: error $code at the start" STAND_IN_AT_INIT="$code"
    exits "$expected"
    finds "$finding"
done <<'END'
cuda 34 3 stub-library
cuda 46 0 device-busy:warning
cuda 100 3 device-not-listed
cuda 800 3 no-permission
cuda 802 3 fabric-manager
cuda 803 3 driver-mismatch
cuda 804 3 forward-compatibility
cuda 805 3 mps-unreachable
cuda 999 3 init-failed
cuda 12345 3 init-failed
rocm 2 0 device-busy:warning
rocm 35 3 driver-mismatch
rocm 100 0 device-not-listed:warning
rocm 101 0 device-not-listed:warning
rocm 999 3 init-failed
oneapi 0x70000001 3 device-lost
oneapi 0x70010000 3 no-permission
oneapi 0x70020000 3 missing-dependency
oneapi 0x78000001 0 device-not-listed:warning
oneapi 0x78000002 3 driver-mismatch
oneapi 0x7ffffffe 3 init-failed
END

machine_with cuda 2
smoke "an upgrade without a reboot" STAND_IN_AT_INIT=804 STAND_IN_AT_MANAGER=18
finds driver-mismatch
prints "NVIDIA GPUs 0000:1a:00.0 and 0000:1b:00.0: "
prints "does not match the loaded driver, 550.54.15"
mkdir old && cp "$STAND_INS/libcuda.so.1" old/libcuda.so.470.82.01 && ln -s libcuda.so.470.82.01 old/libcuda.so.1
smoke "an old library on the path" STAND_IN_AT_INIT=803 LD_LIBRARY_PATH="$WORK/old:$STAND_INS"
finds shadowed-library
prints "old/libcuda.so.470.82.01 hides the library of the running driver, 550.54.15"
smoke "NVML crashes" STAND_IN_AT_MANAGER=abort --kernel copy
exits 0
finds monitoring-broken:warning
json '.machines[0].drivers.nvidia.version == "550.54.15"'
smoke "memory errors" STAND_IN_ECC=3 --kernel copy
finds ecc-errors:warning ecc-errors:warning
smoke "MIG without an instance" STAND_IN_MIG=0
finds mig-without-instance:warning
rm "$SYSROOT/dev/nvidia1"
smoke "a GPU of another job" CUDA_VISIBLE_DEVICES=0 --kernel copy
exits 0
finds not-allocated:note

machine_with cuda 2
touch "$STAND_IN_STATE/lost-$((0x1b))"
smoke "a GPU has fallen off the bus" --kernel copy
exits 3
finds device-lost
json '[.smoke[] | [.device, .result]] == [["cuda:0", "pass"], ["0000:1b:00.0", "fail"]]'

machine_with cuda
card 0000:81:00.0 0x10de 0x128b nouveau 0x030000
card 0000:82:00.0 0x10de 0x20b0 vfio-pci
smoke "cards that are not meant to compute here" --kernel copy
exits 0
finds wrong-module:warning passed-through:note

machine_with cuda
card 0000:1b:00.0 0x10de 0x20b0 nvidia
smoke "a container with one of two GPUs" KUBERNETES_SERVICE_HOST=cluster --kernel copy
exits 0
finds container-without-device:note

new_machine
smoke "a sandbox without a bus" STAND_IN_CUDA=2 CUDA_VISIBLE_DEVICES=1 --kernel copy
json '[.smoke[].result] == ["pass", "skip"]'
smoke "errors without a GPU are no failure" STAND_IN_AT_INIT=34 STAND_IN_{CUDA,ROCM}=0
exits 0
finds stub-library:note init-failed:warning

if PATH=$PATH:/sbin ldconfig -p | grep -q libcuda.so.1; then
    skip "this system has a libcuda that cannot be taken away"
else
    machine_with cuda
    mkdir partial && cp "$STAND_INS"/* partial && rm partial/libcuda.so.1
    smoke "no libcuda" LD_LIBRARY_PATH="$WORK/partial"
    exits 0
    finds no-runtime:warning
    machine_file /run/.containerenv
    smoke "a container without compute" LD_LIBRARY_PATH="$WORK/partial"
    finds container-without-compute:warning
fi

machine_with rocm
smoke "a gfx override" HSA_OVERRIDE_GFX_VERSION=9.0.8 STAND_IN_ARCH=gfx908 --kernel copy
exits 0
finds gfx-override:warning
prints "another target than the hardware's gfx90a"
machine_file /sys/class/kfd/kfd/topology/nodes/1/properties $'gfx_target_version 110003\nlocation_id 14848'
smoke "an integrated Radeon is no failure" STAND_IN_AT_INIT=999
exits 0
finds init-failed:warning
json '.machines[0].devices[0] | .arch == "gfx1103" and .integrated'

machine_with rocm 2
probe "ROCm SMI comes first"
json '.machines[0].details | has("ROCm SMI") and (has("AMD SMI") | not)'
if [ -d /sys/module/amdgpu ]; then
    skip "this system may have a ROCm SMI that sees a GPU and cannot be taken away"
else
    mkdir recent && cp "$STAND_INS"/* recent && rm recent/librocm_smi64.so.7
    smoke "AMD SMI where ROCm SMI is absent" LD_LIBRARY_PATH="$WORK/recent" HIP_VISIBLE_DEVICES=0 STAND_IN_TILES=2 --kernel copy
    finds hidden-device:note
    json '.machines[0].details | (."AMD SMI" | contains("libamd_smi.so.27")) and (."0000:3b:00.0" | endswith("; 47 C"))'
    json '.machines[0].devices | length == 2 and (.[1] | .name == "Stand-in MI210" and .memory_mib == 16384)'
fi

while read -r id family kind; do
    new_machine
    card 0000:03:00.0 0x8086 "0x$id" xe 0x030000
    probe "Intel GPU $id"
    json --arg family "$family" --arg kind "$kind" '.machines[0].devices[0] | .arch == $family and .[$kind]'
done <<'END'
d750 nvl integrated
d75f nvl integrated
674c cri datacenter
674f cri datacenter
6750 cri datacenter
END

new_machine
card 0000:00:02.0 0x8086 0x3e9b i915 0x030000
render_node 0000:00:02.0 128
smoke "Intel graphics without the driver"
exits 0
finds no-runtime:note
machine_file /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1
smoke "Coffee Lake with only the new driver"
finds legacy-driver-missing:note
json '.machines[0].devices[0] | .arch == "cfl" and .integrated'
card 0000:00:02.0 0x8086 0x1616 i915 0x030000
smoke "Broadwell"
finds unsupported-device:note

machine_with cuda
mkdir alone && cp "$GPUCOMPAT" alone
run "the worker is missing" alone/gpucompat probe
exits 4
complains "there is no gpucompat-worker"
finish
