#!/usr/bin/env bash
# gpucompat scan: the command, odd files, its limits, and its conditions against the C preprocessor's.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
FIXTURES=$ROOT/tests/fixtures/scan
OLD='cudaUnbindTexture(t);'

# scan TITLE PATH NAME@VERSION [OPTION...]
scan() { run "$1" "$GPUCOMPAT" scan "$2" --machine none --assume "$3" "${@:4}"; }
# scan_finds TITLE PATH LIST: on CUDA 12, LIST is each finding's severity and line.
scan_finds() {
    scan "$1" "$2" cuda@12.0 --format json
    # shellcheck disable=SC2016 # jq's variable
    json --arg list "$3" '[.findings[] | "\(.severity):\(.line)"] | join(" ") == $list'
}

scan "old rocSPARSE code on ROCm 6" "$FIXTURES/unguarded" rocm@6.0
exits 1
prints "error [rocm-version-header]: $FIXTURES/unguarded/src/utils.hpp:4: <rocm_version.h> is not in ROCm 6.0"
prints "spmv.hpp:8: rocsparse_spmv_stage_auto is not in ROCm 6.0: removed in 6.0"
prints "depends on SPARSE_ENABLE_ROCSPARSE"
prints "Include <rocm-core/rocm_version.h>"
prints "Source: https://github.com/ROCm/rocSPARSE"
prints "Scanned 2 files for rocm 6.0: 2 errors."

scan "old rocSPARSE code on ROCm 5.7" "$FIXTURES/unguarded" rocm@5.7
exits 0
prints "no errors"
for version in 5.3 5.6 5.7 6.0 7.0; do
    scan "guarded code on ROCm $version" "$FIXTURES/guarded" "rocm@$version" --format json
    exits 0
    json '.status == "resolved" and .findings == [] and .scan.files == 2'
done

scan "JSON" "$FIXTURES/unguarded" rocm@6.0 --format json
exits 1
json '.schema == 1 and .status == "incompatible" and .scan.targets == [{toolkit: "rocm", version: "6.0"}]'
json '[.findings[] | [.id, .severity, .line]] == [["rocm-version-header", "error", 4], ["rocsparse-spmv-stage-auto", "error", 8]]'

mkdir cluster
printf 'installed: {rocm: ["5.7.1", "7.0.0"]}\n' >cluster/a.yaml
printf 'installed: {rocm: "6.0.2", cuda-toolkit: "12.6"}\n' | tee cluster/b.yaml >cluster/c.yaml
run "each default toolkit of a cluster, once" "$GPUCOMPAT" scan "$FIXTURES/unguarded" --machine cluster
exits 1
prints "for rocm 5.7.1, cuda-toolkit 12.6 and rocm 6.0.2: 2 errors."

run "no toolkit" "$GPUCOMPAT" scan "$FIXTURES/guarded" --machine none
exits 2
complains "name one with --assume rocm@6.0"
scan "a toolkit newer than the facts" "$FIXTURES/guarded" rocm@99.0
exits 0
prints "note [scan-newer-toolkit]: ROCm 99.0 is newer"
scan "no such path" missing rocm@6.0
exits 2
complains "missing: cannot open"
mkdir empty
scan "no sources" empty rocm@6.0
exits 2
complains "nothing to judge"

printf '#include <rocm-core/rocm_version.h>\n' >early.txt
scan "a named file of any extension, for an older toolkit" early.txt rocm@5.6
prints "early.txt:1: <rocm-core/rocm_version.h> is not in ROCm 5.6: added in 5.7"
yes "$OLD" | head -n 20 >many.cu
scan "repeats" many.cu cuda@12.0
prints "(also lines 2, 3, 4, 5, 6, 7, 8, 9 and 11 more)"

mkdir -p odd/.git odd/sub
echo "$OLD" | tee odd/a.cu odd/.git/b.cu >odd/notes.txt
ln -s .. odd/sub/up
ln -s ../a.cu odd/sub/same.cu
ln -s loop.h odd/loop.h
mkfifo odd/pipe.cu
printf '%s\0' "$OLD" >odd/binary.h
truncate -s 65M odd/huge.h
: >odd/empty.h
scan "links, pipes, binary and huge files" odd cuda@12.0
prints "odd/binary.h: not scanned: it has NUL bytes"
prints "odd/huge.h: not scanned: larger than the limit of 64 MB"
prints "odd/loop.h: not scanned: cannot open"
prints "Scanned 2 files for cuda-toolkit 12.0: 1 error."

# Each of these would take hours, or overflow the stack, without its limit.
awk -v old="$OLD" 'BEGIN {
    print "#define M0 1"
    for (i = 1; i <= 30; i++) printf "#define M%d M%d + M%d\n", i, i - 1, i - 1
    for (i = 0; i < 50000; i++) print "#if M30\n" old "\n#endif"
}' >bomb.cu
scan_finds "a macro bomb" bomb.cu note:33
awk -v old="$OLD" 'BEGIN { for (i = 0; i < 200000; i++) print "#if CUDA_VERSION > 1"; print old }' >nested.cu
scan_finds "deep conditionals" nested.cu error:200001
awk -v old="$OLD" 'BEGIN {
    print "#define M0"
    for (i = 1; i <= 50000; i++) printf "#ifdef M%d\n#define M%d\n#endif\n", i - 1, i
    print "#ifndef M50000\n" old "\n#endif"
}' >chain.cu
scan_finds "a long chain of definitions" chain.cu note:150003
awk -v old="$OLD" 'BEGIN { for (i = 0; i < 100000; i++) print "#undef M\n#define M 0\n#if M\n" old "\n#endif" }' >again.cu
scan_finds "one macro defined again and again" again.cu ""
printf '#if %s1\n%s\n#endif\n' "$(printf '(%.0s' {1..900})" "$OLD" >parentheses.cu
scan_finds "deep parentheses" parentheses.cu note:2
mkdir deep
printf '#if CUDA_VERSION < 12000\n#include "0.h"\n#endif\n' >deep/main.cu
awk -v old="$OLD" 'BEGIN {
    for (i = 0; i < 5000; i++) { file = "deep/" i ".h"; printf "#include \"%d.h\"\n%s\n", (i + 1) % 5000, old >file; close(file) }
}'
scan_finds "a deep circle of includes that a guard turns off" deep ""

# Random conditions over known macros: the scan must keep exactly the lines that the preprocessor keeps.
mkdir oracle
cat >oracle/macros.h <<'END'
#define SUM CUDA_VERSION / 1000 + 1
#define ENCODE(a, b) (a) * 1000 + b * 10
#define ATLEAST(a) (CUDA_VERSION >= ENCODE(a, 0))
#if ATLEAST(13)
#define LATER 1
#endif
END
awk -v old="$OLD" '
function pick(list,    items, count) { count = split(list, items, ";"); return items[1 + int(rand() * count)] }
function term(depth,    kind) {
    kind = depth ? rand() : 1
    if (kind < 0.55) return term(depth - 1) " " pick("+;-;<;<=;>;>=;==;!=;&&;||;&;|;^") " " term(depth - 1)
    if (kind < 0.65) return pick("!;-;~") "(" term(depth - 1) ")"
    if (kind < 0.75) return "((" term(depth - 1) ") " pick("* 3;/ 7;% 5") ")"
    if (kind < 0.85) return "(" term(depth - 1) " ? " term(depth - 1) " : " term(depth - 1) ")"
    return pick("0;1;013;0xC;12040L;(1 << 4);SUM;LATER;defined(LATER);defined SUM;CUDA_VERSION;ENCODE(12, 2 + 2);ATLEAST(SUM)")
}
BEGIN {
    srand(1)
    for (i = 0; i < 500; i++) {
        file = "oracle/" i ".c"
        printf "#include \"macros.h\"\n#if %s\n%s kept %d\n#endif\n", term(4), old, i >file
        close(file)
    }
}'
cat oracle/*.c | "${CC:-cc}" -E -P -w -Ioracle -DCUDA_VERSION=12040 - | sed -n 's/.* kept \(.*\)/error oracle\/\1.c/p' | sort >kept
scan "500 random conditions" oracle cuda@12.4 --format json
check "the preprocessor should keep some and drop some" test "$(wc -l <kept)" -gt 100 -a "$(wc -l <kept)" -lt 450
check "should agree with the preprocessor" diff kept <(jq -r '.findings[] | "\(.severity) \(.file)"' "$OUT" | sort)

finish
