#!/usr/bin/env bash
# Packages with thousands of versions, and thousands of packages. bench/scale has their time and memory.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=large.lib.sh
. "$ROOT/tests/large.lib.sh"
export GPUCOMPAT_CPU_SECONDS=600 # sanitizers make these many times slower

# resolve_large TITLE REQUIRES OPTION...
resolve_large() {
    echo "requires: {$2}" >gpucompat.yaml
    run "$1" "$GPUCOMPAT" resolve --registry large.yaml --machine none --format json "${@:3}"
}

# chooses NAME=VERSION...: the whole solution, in the report's order.
chooses() {
    exits 0
    # shellcheck disable=SC2016 # $wanted is jq's
    json --arg wanted "$*" '[.packages[] | "\(.name)=\(.version)"] | join(" ") == $wanted'
}

large_registry pinned_packages 16000 >large.yaml
resolve_large 'exact pins' 'a: "*"'
chooses a=1.15999.0 b=1.15999.0 c=1.15999.0

resolve_large 'a bound at the far end of the pins' 'a: "*", c: "<= 1.8191"'
chooses a=1.8191.0 c=1.8191.0 b=1.8191.0

resolve_large 'a conflict through the pins' 'a: ">= 1.9000", c: "< 1.9000"'
exits 1
json '[.conflicts[0].facts[] | .to] | sort == ["a", "b", "c", "c"]'
json '.fixes[0].kind == "project"'

# Only some releases of middle need the large packages, so no dive settles those before libsolv sees them. It must not
# take two versions of b to please middle 3, which no single one does.
# shellcheck disable=SC2317 # large_registry calls it
with_middle() {
    pinned_packages 1100
    cat <<'EOF'
  top:
    versions: [1.0.0]
    deps: {"*": {middle: "*"}}
  middle:
    versions: [1.0.0, 2.0.0, 3.0.0]
    deps:
      "2": {a: ">= 1.500", c: "<= 1.700"}
      "3": {a: ">= 1.800", c: "<= 1.700"}
EOF
}
large_registry with_middle >large.yaml
resolve_large 'large packages that are optional' 'top: "*"'
chooses top=1.0.0 a=1.700.0 b=1.700.0 c=1.700.0 middle=2.0.0

large_registry chained_packages 16000 >large.yaml
resolve_large 'a long chain' 'p0: "*"'
exits 0
json '(.packages | length) == 16000 and (.held_back | length) == 15999'
json '.held_back[] | select(.name == "p3") | .reason | endswith("p2 comes with p0 → p1 (gpucompat.yaml:1)")'
json '.held_back[] | select(.name == "p9000") | .reason | test("comes with p0 → [.]{3} → p8968 → .* → p8998 [(]gpucompat.yaml:1[)]$")'
finish
