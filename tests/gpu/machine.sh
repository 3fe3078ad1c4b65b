# Made-up machines for tests and benchmarks: a tree for GPUCOMPAT_SYSROOT, and the stand-in libraries.
# Needs $WORK and $BUILD. tests/gpu/stand_in/model.h lists the variables that inject faults.
# shellcheck shell=bash
SYSROOT=$WORK/sysroot
STAND_INS=$BUILD/tests/gpu/stand-ins

# machine_file PATH TEXT: a file of the machine.
machine_file() {
    [ -d "$SYSROOT${1%/*}" ] || mkdir -p "$SYSROOT${1%/*}"
    printf '%s\n' "${2-}" >"$SYSROOT$1"
}

# card ADDRESS VENDOR-ID DEVICE-ID [MODULE] [CLASS]: a device on the PCI bus.
card() {
    local folder=/sys/bus/pci/devices/$1
    machine_file "$folder/class" "${5:-0x030200}"
    machine_file "$folder/vendor" "$2"
    machine_file "$folder/device" "$3"
    [ -z "${4-}" ] || ln -sfn "../../drivers/$4" "$SYSROOT$folder/driver"
}

# render_node ADDRESS NUMBER
render_node() {
    machine_file "/sys/bus/pci/devices/$1/drm/renderD$2/dev"
    machine_file "/dev/dri/renderD$2"
}

# Starts over with a machine that has no GPU, and on which the stand-ins hide any real vendor library.
new_machine() {
    rm -rf "$SYSROOT" "$WORK/state"
    mkdir -p "$WORK/state"
    unset "${!STAND_IN_@}" "${!CUDA_@}" "${!HIP_@}" "${!HSA_@}" "${!ROCR_@}" "${!ROCM_@}" "${!ZE_@}" GPU_DEVICE_ORDINAL \
        container KUBERNETES_SERVICE_HOST
    export GPUCOMPAT_SYSROOT=$SYSROOT LD_LIBRARY_PATH=$STAND_INS STAND_IN_STATE=$WORK/state
    card 0000:00:00.0 0x8086 0x1237 '' 0x060000
}

# gpus BACKEND COUNT: adds healthy GPUs, at the addresses that the stand-ins give them.
gpus() {
    local i address
    export "STAND_IN_${1^^}=$2"
    for ((i = 0; i < $2; i++)); do
        case $1 in
        cuda)
            printf -v address '0000:%02x:00.0' $((0x1a + i))
            card "$address" 0x10de 0x20b0 nvidia
            machine_file "/proc/driver/nvidia/gpus/$address/information" \
                $'Model: \t\t Stand-in A100\nDevice Minor: \t '$i
            machine_file /sys/module/nvidia/version 550.54.15
            machine_file /dev/nvidiactl && machine_file /dev/nvidia-uvm && machine_file "/dev/nvidia$i"
            ;;
        rocm)
            printf -v address '0000:%02x:00.0' $((0x3a + i))
            card "$address" 0x1002 0x740f amdgpu 0x038000
            render_node "$address" $((128 + i))
            machine_file "/sys/class/kfd/kfd/topology/nodes/$((i + 1))/properties" \
                $'gfx_target_version 90010\ndomain 0\nlocation_id '$(((0x3a + i) << 8))
            machine_file /sys/module/amdgpu/version 6.8.5
            machine_file /dev/kfd
            ;;
        oneapi)
            printf -v address '0000:%02x:00.0' $((0x5a + i))
            card "$address" 0x8086 0x0bda i915 0x038000
            render_node "$address" $((160 + i))
            machine_file /usr/lib64/libze_intel_gpu.so.1
            ;;
        esac
    done
}

# machine_with BACKEND [COUNT]
machine_with() {
    new_machine
    gpus "$1" "${2:-1}"
}

# wsl_with BACKEND [COUNT]: the bus shows only Microsoft's adapter, and there are no vendor's modules or device files.
wsl_with() {
    new_machine
    card 5b1c:00:00.0 0x1414 0x008e dxgkrnl
    machine_file /dev/dxg
    export "STAND_IN_${1^^}=${2:-1}"
}

# A Jetson Orin on JetPack 5, which has no NVML. Its only PCI device is a bridge.
jetson() {
    new_machine
    rm -r "$SYSROOT/sys/bus/pci/devices/0000:00:00.0"
    card 0001:00:00.0 0x10de 0x229e pcieport 0x060400
    machine_file /sys/devices/soc0/family Tegra
    machine_file /sys/module/nvidia/version 35.4.1
    machine_file /dev/nvmap
    export STAND_IN_CUDA=1 STAND_IN_JETSON=1 STAND_IN_ARCH=87 STAND_IN_API=11040 STAND_IN_AT_MANAGER=9
}
