#!/usr/bin/env bash
# gpucompat matrix agrees with its manual, and each cell with resolve. The rest of matrix is in tests/cases/matrix.
# shellcheck source=lib.sh disable=SC2016 # the $ in jq programs are jq's
. "$(dirname "$0")/lib.sh"

code_blocks console "$ROOT/docs/ci.md" >manual
run "the manual's table" env "PATH=$BUILD:$PATH" COLUMNS=100 sh -c "$(sed -n 's/^\$ //p' manual)"
check "should be what is printed" diff <(sed 1d manual) "$OUT"

options=(--add KernelAbstractions --registry juliagpu-abridged --machine none --format json)
run "back ends and Julias" "$GPUCOMPAT" matrix "${options[@]}" --julia 1.9.3,1.10.4,1.6.7
json '.cells | length == 12'
jq -r '.cells[] | "\(.backend) \(.julia) \(.status)"' "$OUT" >cells

while read -r backend julia expected; do
    run "$backend on $julia" "$GPUCOMPAT" resolve "${options[@]}" --add "$backend" --julia "$julia"
    json --arg status "$expected" '.status == $status'
done <cells
finish
