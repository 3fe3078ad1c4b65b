#!/usr/bin/env bash
# Runs each fuzz target from a few seeds: briefly and repeatably, or for $FUZZ_SECONDS each, as `make fuzz` does.
# $FUZZ_ONLY names some of the targets. A failing input is kept in the fuzzer's build folder.
# shellcheck source=projects.lib.sh
. "$(dirname "$0")/projects.lib.sh"
FUZZER=$BUILD/fuzz/fuzz-targets
if [ ! -x "$FUZZER" ]; then
    skip "make fuzzer builds the fuzz targets; CI does so in its first pass"
    finish
fi

mkdir files && cd files || exit 1
cp -r "$ROOT/examples/ak-metal" project
cp "$ROOT/examples/machines/mi250x-rocm-6.0.yaml" machine.yaml
put native/gpucompat.yaml 'requires:' '  kokkos-kernels: {version: "4.1", with: [rocsparse]}' '  cmake: ">= 3.20, < 4"' \
    'backends: [rocm]' 'targets: [gfx90a]' 'features: [fp64]' 'catalog: [catalog.yaml]' 'ignore: {ours: tested}'
put native/catalog.yaml 'schema: 1' 'date: 2027-01-02'
registry Main
package A 1.0.0 1.1.0 2.0.0
package B 1.0.0 2.0.0+1 2.1.0!
put Main/B/Deps.toml '["1-2"]' +A
put Main/B/Compat.toml '[1]' 'A = "1"' '["2.0 - *"]' 'A = ["1.1", "3"]' 'julia = "1.6-1"'
cd .. || exit 1

put seeds/ranges/compat '0.9, ^1.2.3, ~2.0, =3.1, < 0.2, >= 9, 4 - 5.1'
put seeds/ranges/spec '>= 3.20, < 4, != 3.22 | 4.1.* | 5 - 6'
put seeds/ranges/registry '1.2-*'
put seeds/versions/three '1.0.0-rc.1+2 v1.0.0-rc.10 1.0.0.22 '
truncate -s -1 seeds/ranges/*
put seeds/splice/layouts 'a.b = "é" # x' "c = {d = '1', e = [1]}" '[f.g]' 'h = """' 'i"""' '[j]' 'k = "2"' '[[l]]' '[f]'
put seeds/index/places 'abcdefg'
put seeds/yaml-registry/small 'name: r' 'packages:' '  A: {versions: &v [1.0, 1.1, 2.0], yanked: [1.1]}' '  B:' \
    '    versions: *v' '    deps: {"1": {A: "1", SHA: , julia: ">= 1.6"}, "2": {A: "3"}}' '    weakdeps: {"*": {C: "1"}}' \
    '  C: {versions: [2], deps: {"*": {A: "*"}}}'
put seeds/shell/session 'explain 1' fixes 'apply 1' undo 'add CUDA@5' 'compat CUDA 4' 'rm Metal' 'pin Adapt' diff redo
put seeds/shell/more 'julia 1.9' 'assume Metal accepts GPUArrays@11' 'free AcceleratedKernels' 'prefer oldest' \
    'dev project' 'machine machine.yaml' 'versions LLVM'
mkdir seeds/{project,manifest,profile,folder-registry,native,catalog,scan}
for example in ak-metal ak-amdgpu two-backends; do cp "$ROOT/examples/$example/Project.toml" "seeds/project/$example"; done
cp files/project/Project.toml seeds/project/sections
put seeds/project/sections '[weakdeps]' +Other '[extras]' +SHA '[targets]' 'test = ["SHA"]' '[workspace]' \
    'projects = ["dev/AcceleratedKernels"]' '[sources]' 'AcceleratedKernels = {path = "dev/AcceleratedKernels"}'
cp files/project/Manifest.toml seeds/manifest/dev
cp files/project/Manifest.toml seeds/manifest/pinned
put seeds/manifest/pinned '[[deps.Adapt]]' 'uuid = "79e6a3ab-5dfb-504d-930d-738a2a938a0e"' 'version = "3.6.2"' \
    'pinned = true' 'deps = ["AcceleratedKernels"]' "git-tree-sha1 = \"$TREE\"" '[deps.Adapt.weakdeps]' +SHA
cp "$ROOT"/examples/machines/*.yaml seeds/profile
for file in Versions Deps Compat Deps Compat; do cat "files/Main/B/$file.toml" && printf '\f'; done >seeds/folder-registry/B
cp files/native/gpucompat.yaml seeds/native
cp "$ROOT/data/catalog/amd.yaml" seeds/catalog
put seeds/catalog/rule 'schema: 1' 'date: 2027-01-02' 'rules:' '  - id: ours' '    package: [kokkos, cmake]' \
    '    versions: "< 4.2"' '    backend: rocm' '    when: {os: linux}' '    needs: {rocm: {"4.1": "< 6", "3": "*"}}' \
    '    why: It fails.' '    source: a test'
cat "$ROOT"/tests/fixtures/scan/guarded/*/*.hpp >seeds/scan/guarded

# fuzz TARGET RUNS
fuzz() {
    if [[ ${FUZZ_ONLY:-$1} != *$1* ]]; then
        skip "FUZZ_ONLY leaves out $1"
        return
    fi

    local length=(-runs="$2" -seed=1)
    [ -z "${FUZZ_SECONDS:-}" ] || length=(-max_total_time="$FUZZ_SECONDS")
    cp -r files "$1"
    run "$1" env -C "$1" FUZZ_TARGET="$1" GPUCOMPAT_CACHE_DIR=cache PATH=/usr/bin:/bin "$FUZZER" "${length[@]}" \
        -timeout=60 -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$BUILD/fuzz/$1-" "$WORK/seeds/$1"
    exits 0
    # The shell asks its questions in child processes, whose faults leave the exit status alone.
    check "should meet no fault" fails grep -qE 'ERROR|runtime error' "$ERR"
    echo "measured: $1: $(sed -n 's/^stat::number_of_executed_units: *//p' "$ERR") inputs"
}
fuzz ranges 20000
fuzz versions 20000
fuzz splice 5000
for target in project manifest profile yaml-registry folder-registry index native catalog scan; do fuzz $target 200; done
fuzz shell 40
finish
