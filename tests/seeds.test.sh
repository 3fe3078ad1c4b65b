#!/usr/bin/env bash
# The conflicts that motivated the project: as examples/ replays them, and then as they happened, on all of General.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# gpucompat_on COMMAND SEED JULIA DATE [OPTION...]: on a copy of the seed in $seeds.
gpucompat_on() {
    local command=$1 seed=$2 julia=$3 registry=juliagpu-abridged
    [ "$seeds" = "$ROOT/examples" ] || registry=$SHARED/registries/General-$4.tar.gz
    shift 4
    if [ ! -d "$seed" ]; then
        cp -R "$seeds/$seed" .
        chmod -R u+w "$seed"
    fi
    run "$command $seeds/$seed $*" "$GPUCOMPAT" "$command" "$seed" --julia "$julia" --registry "$registry" \
        --machine none "$@"
}

# conflict SEED JULIA DATE: leaves the JSON in $OUT.
conflict() {
    gpucompat_on resolve "$@"
    exits 1
    prints 'Unsatisfiable requirements detected for package'
    prints 'no versions left'
    prints 'Cause:'
    gpucompat_on resolve "$@" --format json
    exits 1
    json '.status == "unsatisfiable" and (.conflicts | length) == 1'
}

# fix_gives KIND NAME VERSION: the first fix of that kind leads to that version.
fix_gives() {
    json "first(.fixes[] | select(.kind == \"$1\")) | any(.changes[]; .name == \"$2\" and .version == \"$3\")"
}

upstream_says() { json "first(.fixes[] | select(.kind == \"upstream\")).summary | test(\"$1\")"; }
resolves_to() { json "any(.packages[]; .name == \"$1\" and .version == \"$2\")"; }

ak_amdgpu() {
    conflict ak-amdgpu 1.10.4 2024-11-13
    json '.conflicts[0].tree | split("\n") | length <= 26'
    json '.conflicts[0].cycle | unique == ["AMDGPU", "AcceleratedKernels"]'
    json '.conflicts[0].cause | test("AcceleratedKernels is developed here, and AMDGPU depends on it")'
    json '.fixes[0] | .kind == "project" and (.summary | startswith("Keep AcceleratedKernels at 0.2"))'
    fix_gives project AMDGPU 1.1.0

    gpucompat_on fix ak-amdgpu 1.10.4 2024-11-13
    exits 0
    gpucompat_on resolve ak-amdgpu 1.10.4 2024-11-13 --format json
    exits 0
    resolves_to AMDGPU 1.1.0
    json 'any(.packages[]; .name == "AcceleratedKernels" and .origin == "path" and (.version | startswith("0.2.")))'
}

ak_amdgpu_held_back() {
    gpucompat_on resolve ak-amdgpu-held-back 1.10.4 2024-11-13 --format json
    exits 0
    resolves_to AMDGPU 1.0.4
    json '.held_back[0] | [.name, .version, .newest, .by] == ["AMDGPU", "1.0.4", "1.1.0", ["AcceleratedKernels"]]'
    json '.held_back[0].reason | contains("AcceleratedKernels is at version 0.3.0-DEV")'
}

ak_metal() {
    conflict ak-metal 1.10.4 2024-11-13
    json '.conflicts[0].cause | test("stale bound is GPUArrays = .* in Metal")'
    upstream_says 'Metal 1.4.2 would have to accept GPUArrays 11'
    fix_gives upstream GPUArrays 11.1.0
}

igg_oneapi() {
    conflict igg-oneapi 1.9.3 2023-09-29
    json '.conflicts[0].cause | test("stale bound is CUDA = .* in ImplicitGlobalGrid 0.13.0")'
    fix_gives project oneAPI 1.3.0
    fix_gives project CUDA 4.4.1
    upstream_says 'ImplicitGlobalGrid 0.13.0 would have to accept CUDA 5.* and AMDGPU 0.6'
    fix_gives upstream CUDA 5.0.0
    fix_gives upstream AMDGPU 0.6.1
    json 'any(.not_enough[]; test("ImplicitGlobalGrid 0.13.0 accepting a newer CUDA"))'
}

# try_seeds FOLDER
try_seeds() {
    seeds=$1
    cd "$(mktemp -d -p "$WORK")" || exit 1
    ak_amdgpu
    ak_amdgpu_held_back
    ak_metal
    igg_oneapi
}

# as_case SEED JULIA DATE SATISFIABLE: the seed as a line of a corpus.
as_case() {
    local file
    (cd "$seeds/$1" && find . -name '*.toml') | while read -r file; do
        jq -Rs --arg file "$file" '{($file): .}' "$seeds/$1/$file"
    done | jq -sc --arg id "$1" --arg julia "$2" --arg date "$3" --argjson satisfiable "$4" \
        '{$id, $julia, registry: "General-\($date)", $satisfiable, files: add}'
}

try_seeds "$ROOT/examples"
gpucompat_on resolve two-backends 1.10.4 2024-11-13 --format json
exits 0
resolves_to CUDA 5.5.2
resolves_to AMDGPU 1.0.5

run 'the demo' env BUILD="$BUILD" "$ROOT/scripts/demo"
exits 0
prints 'Resolved'
prints 'Unsatisfiable requirements'
prints rocm_version.h
prints 'nvidia-gpu sm_70'

if [ ! -d "$SHARED/cases/seeds" ]; then
    skip "the original seeds are not in $SHARED"
    finish
fi
try_seeds "$SHARED/cases/seeds"

{
    as_case ak-amdgpu 1.10.4 2024-11-13 false
    as_case ak-amdgpu-held-back 1.10.4 2024-11-13 true
    as_case ak-amdgpu-locked 1.10.4 2024-11-13 true
    as_case ak-metal 1.10.4 2024-11-13 false
    as_case igg-oneapi 1.9.3 2023-09-29 false
} >seeds.jsonl
run 'the seeds, judged by the corpus checker' \
    "$BUILD/corpus-check" --shared "$SHARED" --cases seeds.jsonl --work checked --gpucompat "$GPUCOMPAT"
exits 0
prints '5 cases: 2 resolved, 3 unsatisfiable'
finish
