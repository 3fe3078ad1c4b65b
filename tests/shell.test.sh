#!/usr/bin/env bash
# The shell's commands, piped in.
# shellcheck source=gpu/lib.sh
. "$(dirname "$0")/gpu/lib.sh"
MACHINES=$ROOT/examples/machines

# start EXAMPLE: the next sessions run on a fresh copy.
start() {
    rm -rf project
    cp -r "$ROOT/examples/$1" project
    example=$1
    options=(--registry juliagpu-abridged --julia 1.10.4 --machine none)
}

# typed TITLE COMMAND...
typed() { run "$1" "$GPUCOMPAT" shell project "${options[@]}" < <(printf '%s\n' "${@:2}"); }
example_untouched() { check "should change no file" diff -r "$ROOT/examples/$example" project; }
# answer COMMAND: what the shell printed for the last such command.
answer() { awk -v line="gpucompat> $1" '/^gpucompat> /{on = $0 == line; if (on) text = ""; next} on{text = text $0 "\n"} END{printf "%s", text}' "$OUT"; }
answers() { check "$1 should answer: $2" grep -qF -- "$2" <(answer "$1"); }
holds() { check "$1 should hold: $2" grep -qF -- "$2" "project/$1"; }

start two-backends
typed "opening on a solution"
exits 0
prints "Resolved: AMDGPU 1.0.5, CUDA 5.5.2, KernelAbstractions 0.9.29."

typed "edits print what changed" "rm CUDA" undo redo "compat AMDGPU =1.0.4" "add Adapt, LLVM@9" diff
exits 0
check "should list direct packages first" diff - <(answer "rm CUDA" | head -n 2) <<'END'
  ^ AMDGPU 1.0.5 → 1.1.0
  - CUDA 5.5.2
END
answers undo "+ CUDA 5.5.2"
answers redo "- CUDA 5.5.2"
answers "compat AMDGPU =1.0.4" "v AMDGPU 1.1.0 → 1.0.4"
answers "add Adapt, LLVM@9" "No version changes."
answers diff '+LLVM = "9"'
answers diff '+Adapt = "79e6a3ab'
prints "The edits were not saved."
example_untouched

typed "pin and free" "pin AMDGPU@1.0.4" "prefer newest" "free AMDGPU" "prefer oldest"
answers "pin AMDGPU@1.0.4" "v AMDGPU 1.0.5 → 1.0.4"
answers "prefer newest" "No version changes."
answers "free AMDGPU" "^ AMDGPU 1.0.4 → 1.0.5"
answers "prefer oldest" "v AMDGPU 1.0.5 → 1.0.4"

typed "another Julia" "julia 1.9" status
exits 1
answers "julia 1.9" "The project does not resolve."
answers status "(chosen in the shell)"

typed "mistakes change nothing, and the rest still runs" stauts frobnicate add "tree x" "add CUDDA" "rm LLVM" \
    "add Adapt Nothing" "compat CUDA >1" "pin CUDA@7" "free CUDA" "dev nowhere" "julia new" "machine nowhere" \
    "prefer best" "assume much" "assume CUDA accepts Metal@1" "apply 1" undo redo diff
exits 2
complains "unknown command stauts; did you mean status?"
complains "usage: add NAME"
complains "did you mean CUDA?"
complains "CUDA is neither pinned nor a checkout"
complains "nothing to undo"
check "should refuse each" test "$(wc -l <"$ERR")" = 19
answers diff "No file would change."

for question in "why LLVM" "why-not AMDGPU" tree; do
    typed "$question is the command line's" "$question"
    # shellcheck disable=SC2086 # a command and its operand
    check "should print the same" diff <(answer "$question") <("$GPUCOMPAT" $question --project project "${options[@]}")
done

typed "more questions" "versions AMDGPU" "versions Metal" "matrix 1.10.4, 1.9.3" st explain fixes "? pin"
exits 0
check "should judge each release" diff - <(answer "versions AMDGPU" | tr -s ' ') <<'END'
AMDGPU:
 1.1.0 needs GPUArrays "11.1 - 11", which does not fit
 1.0.5 chosen
 1.0.4 possible
 0.5.4 - 0.6.1 project/Project.toml:8 requires AMDGPU "1"
END
answers "versions Metal" "possible"
answers "matrix 1.10.4, 1.9.3" "Metal     1.9.3   fails"
answers st "Held back:"
answers explain "There is no conflict."
answers fixes "Nothing to fix"
answers "? pin" "hold a package at one version"

typed "a transcript" "rm CUDA" "why LLVM"
cp "$OUT" transcript
run "replayed, with Windows line ends" "$GPUCOMPAT" shell project "${options[@]}" \
    < <(printf '\xef\xbb\xbf# a comment\n\n' && grep '^gpucompat> ' transcript | sed 's/$/\r/')
check "should print the same" diff transcript "$OUT"

mapfile -t many < <(for _ in {1..60}; do printf '%s\n' "prefer oldest" "prefer newest"; done && yes undo | head -n 101)
typed "only the last 100 edits can be undone" "${many[@]}"
check "should refuse once" test "$(cat "$ERR")" = "gpucompat: nothing to undo"

typed "saving twice" 'compat CUDA = "5.5"' save "rm KernelAbstractions" save undo
complains "nothing to undo"
holds Project.toml 'CUDA = "5.5"'
holds Project.toml "# Portable kernels"
check "should drop the dependency and its bound" fails grep -q KernelAbstractions project/Project.toml

start two-backends
cat >project/Project.toml <<'END'
[deps]
CUDA = "052768ef-5323-5732-b1bb-66c8b64840ba"

[weakdeps]
AMDGPU = "21141c5a-9bdb-4563-92ae-f87d6854732e"
CUDA = "052768ef-5323-5732-b1bb-66c8b64840ba"

[compat]
AMDGPU = "1"
CUDA = "5"
END
typed "removing weak dependencies" "rm AMDGPU" "rm CUDA" save
complains "Project.toml:5: AMDGPU is not in [deps]"
holds Project.toml 'AMDGPU = "1"'
holds Project.toml 'CUDA = "5"'
check "should leave CUDA under [weakdeps] alone" test "$(grep -c '^CUDA = "052768ef' project/Project.toml)" = 1

start two-backends
# Writes to the project between two commands: the shell has answered once its output has the diff.
meanwhile() {
    printf '%s\n' "rm CUDA" diff
    for _ in {1..1200}; do grep -qs '^-CUDA' "$OUT" || sleep 0.05; done
    echo "# someone else" >>project/Project.toml
    printf '%s\n' save undo "rm AMDGPU" save
}
: >"$OUT"
run "a file that changed on disk" "$GPUCOMPAT" shell project "${options[@]}" < <(meanwhile)
complains "changed on disk"
holds Project.toml 'CUDA = "5"'
holds Project.toml "# someone else"
check "should save the edit that was made anew" fails grep -q '^AMDGPU' project/Project.toml

start ak-amdgpu
typed "opening on a conflict" explain "explain 2" "explain 2x" "apply 9" "add LLVM"
prints "Cause: "
prints "Type fixes"
answers explain "(2) restricted by"
answers "explain 2" "What AMDGPU says of"
complains "there is no step 2x"
complains "there is no fix 9"

typed "leaving a checkout and going back" "free AcceleratedKernels" "dev project/dev/AcceleratedKernels" \
    "compat AcceleratedKernels:GPUArraysCore 0.1, 0.2" save
exits 0
answers "free AcceleratedKernels" "Resolved: AcceleratedKernels 0.2.0, AMDGPU 1.1.0."
answers "dev project/dev/AcceleratedKernels" "The project does not resolve."
holds dev/AcceleratedKernels/Project.toml 'GPUArraysCore = "0.1, 0.2"'
holds Manifest.toml 'path = "dev/AcceleratedKernels"'

start ak-metal
typed "an assumption" "assume Metal accepts GPUArrays@11" "add Adapt" status save "assume none"
answers "assume Metal accepts GPUArrays@11" "Metal 1.4.2"
answers status "Assuming: Metal accepts GPUArrays@11"
complains "not saved: the result rests on assuming"
answers "assume none" "The project does not resolve."
example_untouched
upstream=$("$GPUCOMPAT" resolve project "${options[@]}" --format json | jq '[.fixes[].kind] | index("upstream") + 1')
typed "an upstream fix" "apply $upstream"
exits 0
prints "This rests on an assumption"

start two-backends
options=(--registry juliagpu-abridged --machine none --assume rocm@6.0)
typed "--assume, and a profile's Julia" "rm CUDA" save "assume none" "machine $MACHINES/geforce-driver-470.yaml" status
complains "rests on assuming rocm@6.0"
answers status "Julia: 1.10.4 (from $MACHINES/geforce-driver-470.yaml)"
example_untouched

machine_with cuda
typed "this machine" "machine here" status smoke
answers status "Stand-in A100"
answers smoke "cuda:0"

rm -r project && mkdir project
options=(--registry juliagpu-abridged --julia 1.10.4 --machine none --add CUDA)
typed "without a project file" "add AMDGPU" "rm CUDA" save
exits 0
answers "add AMDGPU" "+ AMDGPU 1.0.5"
answers "rm CUDA" "^ AMDGPU 1.0.5 → 1.1.0"
check "should write nothing" test -z "$(ls project)"

printf 'requires:\n  kokkos: "4"\n' >project/gpucompat.yaml
options=(--machine "$MACHINES/mi250x-rocm-6.0.yaml")
typed "a native project" "add cmake@>= 3.20, < 4" "compat kokkos 4.3" save
exits 0
holds gpucompat.yaml 'kokkos: "4.3"'
holds gpucompat.yaml 'cmake: ">= 3.20, < 4"'

if [ -d "$SHARED/cases" ]; then
    rm -r project && cp -r --no-preserve=mode "$SHARED/cases/seeds/ak-amdgpu" project
    options=(--registry "$SHARED/registries/General-2024-11-13.tar.gz" --machine none)
    typed "the real conflict" fixes "apply 1" save "rm AMDGPU"
    check "should sum up a long list" test "$(answer "rm AMDGPU" | wc -l)" -le 5
    answers "rm AMDGPU" "indirect removed: "
    run "the saved project" "$GPUCOMPAT" resolve project "${options[@]}" --format json
    json '.status == "resolved" and any(.packages[]; .name == "AMDGPU" and .version == "1.1.0")'
    options+=(--verbose)
    typed "--verbose lists each change" "rm AMDGPU"
    answers "rm AMDGPU" "- GPUCompiler 1.0.1"
else
    skip "the shell on General: the reference cases are not in $SHARED"
fi
finish
