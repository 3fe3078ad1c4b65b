#!/usr/bin/env bash
# Text stays short and narrow: the help, and the report on each project of the corpus.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
unset COLUMNS
export LC_ALL=C.UTF-8

# wider_than COLUMNS FILE...: the lines that are, though they have a space to wrap at.
# shellcheck disable=SC2317 # run and check call it
wider_than() { grep -hE "^.{$1}." -- "${@:2}" | grep '[^ ] '; }

run "the help" "$GPUCOMPAT" help
check "should fit 80 columns" fails wider_than 80 "$OUT"
check "should have three examples" test "$(grep -c '^    gpucompat ' "$OUT")" = 3
mapfile -t commands < <(sed -nE 's/^  ([a-z][a-z-]+)( .*)?$/\1/p' "$OUT")
check "should list the commands" test ${#commands[@]} -gt 10

for command in "${commands[@]}"; do
    run "the help on $command" "$GPUCOMPAT" help "$command"
    exits 0
    check "should fit 80 columns" fails wider_than 80 "$OUT"
done

if [ ! -f "$SHARED/cases/corpus.jsonl" ]; then
    skip "the corpus is not in $SHARED"
    finish
fi

run "writing out the corpus" "$BUILD/corpus-check" --shared "$SHARED" --gpucompat "$GPUCOMPAT" --work "$WORK" --write
exits 0
mkdir reports
while read -r id julia registry; do
    "$GPUCOMPAT" resolve "$WORK/cases/$id" --julia "$julia" --registry "$SHARED/registries/$registry.tar.gz" \
        --machine none >"reports/$id" 2>/dev/null && wc -l <"reports/$id"
done < <(jq -r '"\(.id) \(.julia) \(.registry)"' "$SHARED/cases/corpus.jsonl") | sort -n >lengths

count=$(wc -l <lengths)
median=$(sed -n "$((count / 2 + 1))p" lengths)
centile=$(sed -n "$((count * 9 / 10 + 1))p" lengths)
most=$(tail -n 1 lengths)
echo "measured: lines for a project that resolves: median $median, 90th centile $centile, most $most (of $count)"

run "the corpus as text" wider_than 120 reports/*
check "should have no line that is too wide" test ! -s "$OUT"
check "should have the projects that resolve" test "$count" -ge 275
check "should take at most 30 lines at the 90th centile" test "$centile" -le 30
check "should never take more than 60" test "$most" -le 60

run "the first lines" head -qn 1 reports/*
check "should all be answers" fails grep -vE '^(Resolved( with [0-9]+ warnings?)?|Unsatisfiable): ' "$OUT"
finish
