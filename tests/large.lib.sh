# Writes YAML registries that are large in one way each, for tests/large.test.sh and bench/scale.
# shellcheck shell=bash

# pinned_packages COUNT: a, b and c, with the versions 1.0.0 to 1.(COUNT-1).0. Each of a needs exactly the same of b,
# and each of b the same of c.
pinned_packages() {
    awk -v count="$1" 'BEGIN {
        split("a b c", names)
        for (p = 1; p <= 3; p++) {
            printf "  %s:\n    versions:\n", names[p]
            for (i = 0; i < count; i++) printf "      - 1.%d.0\n", i
            if (p == 3) break

            print "    deps:"
            for (i = 0; i < count; i++) printf "      \"1.%d.0\": {%s: \"=1.%d.0\"}\n", i, names[p + 1], i
        }
    }'
}

# chained_packages COUNT: p0 needs p1, which needs p2, and so on. Each bound holds the next package back.
chained_packages() {
    awk -v count="$1" 'BEGIN {
        for (i = 0; i < count; i++) {
            printf "  p%d:\n    versions: [1.0.0, 1.1.0, 2.0.0]\n", i
            if (i + 1 < count) printf "    deps: {\"*\": {p%d: \"1\"}}\n", i + 1
        }
    }'
}

# large_registry COMMAND...: a registry of the packages that the command prints.
large_registry() {
    printf 'schema: 1\nname: large\npackages:\n'
    "$@"
}
