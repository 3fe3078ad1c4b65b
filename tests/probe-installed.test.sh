#!/usr/bin/env bash
# The toolkits, libraries and compilers that the probe finds in made-up installations.
# shellcheck source=gpu/lib.sh disable=SC2016
. "$(dirname "$0")/gpu/lib.sh"

# probe_with TITLE [NAME=VALUE...]: with nothing else in the environment.
probe_with() {
    local name=$1
    shift
    run "$name" env -i GPUCOMPAT_SYSROOT="$SYSROOT" PATH="$SYSROOT/usr/bin" "$@" "$GPUCOMPAT" probe --format json
}
has() { json --arg name "$1" --arg versions "$2" '[.machines[0].installed[] | select(.name == $name).versions[].version] | join(" ") == $versions'; }
nvcc_calls() { json --arg compiler "$1" '.machines[0].nvcc_host | .name + " " + .version == $compiler'; }
# program PATH [OUTPUT]: one without output must never be started.
program() {
    machine_file "$1" "#!/bin/sh"$'\n'"echo '${2-}'; : >'$WORK/started-${1##*/}'"
    chmod +x "$SYSROOT$1"
}
defines() {
    local file=$1
    shift
    machine_file "$file" "$(printf '#define %s %s\n' "$@")"
}

new_machine
probe_with "an empty machine"
json '[.machines[0].installed[] | [.name, .state]] == [["gcc", "none"], ["clang", "none"], ["cmake", "none"]] and .machines[0].nvcc_host == null'

machine_file /usr/local/cuda-12.6/version.json '{"cuda": {"name": "CUDA SDK", "version": "12.6.2"}}'
machine_file /usr/local/cuda-11.4/version.json '{"cuda": {"version": "11.4.20210623"}}'
machine_file /usr/local/cuda-9.2/version.json '{"cuda": '
defines /usr/local/cuda-9.2/include/cuda.h CUDA_VERSION_NOT_THIS 1 CUDA_VERSION 9020
mkdir "$SYSROOT/usr/local/cuda-10.0"
ln -s cuda-11.4 "$SYSROOT/usr/local/cuda"
defines /usr/include/x86_64-linux-gnu/cudnn_version_v9.h CUDNN_MAJOR 9 CUDNN_MINOR 5 CUDNN_PATCHLEVEL 1
defines /conda/targets/x86_64-linux/include/cuda_runtime_api.h CUDART_VERSION '  13010'
defines /spack/nccl/include/nccl.h NCCL_MAJOR 2 NCCL_MINOR 21 NCCL_PATCH 5
defines /easybuild/cudnn/include/cudnn.h CUDNN_MAJOR 7 CUDNN_MINOR 6 CUDNN_PATCHLEVEL 5
probe_with "CUDA in the usual places"
has cuda-toolkit "11.4 12.6.2 9.2"
has cudnn 9.5.1
probe_with "conda, Spack and modules" CONDA_PREFIX="$SYSROOT/conda" CMAKE_PREFIX_PATH=":/nowhere:$SYSROOT/spack/nccl" \
    EBROOTCUDNN="$SYSROOT/easybuild/cudnn"
has cuda-toolkit "13.1 11.4 12.6.2 9.2"
has nccl 2.21.5
has cudnn "7.6.5 9.5.1"

machine_file /opt/rocm-6.0.0/.info/version 6.0.0-91
defines /opt/rocm-6.0.0/include/hip/hip_version.h HIP_VERSION_MAJOR 6 HIP_VERSION_MINOR 0 HIP_VERSION_PATCH 32830
defines /opt/rocm-6.0.0/include/rocsparse/rocsparse-version.h ROCSPARSE_VERSION_MAJOR 3 ROCSPARSE_VERSION_MINOR 0 ROCSPARSE_VERSION_PATCH 2
defines /opt/rocm-5.7.1/include/rocm-core/rocm_version.h ROCM_VERSION_MAJOR 5 ROCM_VERSION_MINOR 7 ROCM_VERSION_PATCH 1
machine_file /opt/rocm/core-7.14/.info/version 7.14.0
mkdir -p "$SYSROOT"/opt/intel/oneapi/compiler/{2023.2.1/linux/bin,2024.1,2025.0}
ln -s 2024.1 "$SYSROOT/opt/intel/oneapi/compiler/latest"
defines /opt/intel/oneapi/mkl/2025.3/include/mkl_version.h __INTEL_MKL__ 2025 __INTEL_MKL_MINOR__ 0 __INTEL_MKL_UPDATE__ 3
probe_with "ROCm and oneAPI"
has rocm "7.14.0 6.0.0 5.7.1"
has rocsparse 3.0.2
has oneapi-toolkit "2024.1 2025.0 2023.2"
has mkl 2025.3
program /opt/intel/oneapi/compiler/2023.2.1/linux/bin/icpx
probe_with "the chosen ones come first" ROCM_PATH="$SYSROOT/opt/rocm-5.7.1" PATH="$SYSROOT/opt/intel/oneapi/compiler/2023.2.1/linux/bin"
has rocm "5.7.1 7.14.0 6.0.0"
has oneapi-toolkit "2023.2 2024.1 2025.0"

program /usr/bin/x86_64-linux-gnu-gcc-14 && ln -s x86_64-linux-gnu-gcc-14 "$SYSROOT/usr/bin/gcc"
program /usr/bin/gcc-11 11.4.0
program /usr/bin/gcc-ar-14
program /usr/bin/cmake
machine_file /var/lib/dpkg/status "$(printf '\nPackage: %s\nStatus: install ok installed\nVersion: %s\n' cmake 1:3.28.3-1 gcc-14 14.2.0-19)"
program /llvm/bin/clang && program /llvm/bin/clang++ && mkdir -p "$SYSROOT/llvm/lib/clang/17"
program /gcc/bin/gcc && mkdir -p "$SYSROOT/gcc/lib/gcc/x86_64-pc-linux-gnu/12.4.0"
program /spack/cmake-3.31.6-abc/bin/cmake && mkdir -p "$SYSROOT/spack/cmake-3.31.6-abc/share/cmake-3.31"
program /pip/bin/cmake 'cmake version 4.0.2'
program /usr/local/cuda-12.6/bin/nvcc NVCC_CCBIN
path=PATH=$(printf "$SYSROOT%s/bin:" /usr /llvm /gcc /spack/cmake-3.31.6-abc /pip /usr/local/cuda-12.6)
probe_with "compilers" "$path" CXX=clang++
has gcc "14.2.0 11.4.0 12.4.0"
has clang 17
has cmake "3.28.3 3.31.6 4.0.2"
has cuda-toolkit "12.6.2 11.4 9.2"
nvcc_calls "gcc 14.2.0"
check "should start only what no file describes" test "$(echo started-*)" = "started-cmake started-gcc-11"

ln -s "$SYSROOT/usr/bin/gcc-11" "$SYSROOT/usr/local/cuda-12.6/bin/gcc"
probe_with "a gcc beside nvcc" "$path"
nvcc_calls "gcc 11.4.0"
probe_with "NVCC_CCBIN" "$path" NVCC_CCBIN=clang++
nvcc_calls "clang 17"
probe_with "-ccbin beats it" "$path" NVCC_CCBIN=clang++ NVCC_PREPEND_FLAGS="-O2  -ccbin $SYSROOT/gcc/bin"
nvcc_calls "gcc 12.4.0"
probe_with "the last -ccbin counts" "$path" NVCC_PREPEND_FLAGS=-ccbin=clang++ NVCC_APPEND_FLAGS="--compiler-bindir=$SYSROOT/usr/bin/gcc"
nvcc_calls "gcc 14.2.0"
program /usr/local/cuda-12.6/bin/nvcc
probe_with "an nvcc from before NVCC_CCBIN" "$path" NVCC_CCBIN=clang++
nvcc_calls "gcc 11.4.0"

# Some job launchers leave SIGCHLD ignored.
program /broken/bin/gcc 99.1.0 && echo 'exit 1' >>"$SYSROOT/broken/bin/gcc"
probe_with "a compiler that fails" PATH="$SYSROOT/broken/bin" "$(command -v env)" --ignore-signal=CHLD
exits 0
omits 99.1.0
finish
