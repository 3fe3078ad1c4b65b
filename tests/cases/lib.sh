# The commands that a case may use, beside those of the system.
# shellcheck shell=bash disable=SC2016 # the $ in jq programs are jq's
CASES=$ROOT/tests/cases
REPORT=$WORK/report.json

gpucompat() { "$GPUCOMPAT" "$@"; }

# toy COMMAND OPTION...: on the made-up packages of toy.yaml, and no machine.
toy() { gpucompat "$1" --julia 1.12.5 --machine none --registry toy.yaml "${@:2}"; }

# with_toyfile COMMAND OPTION...: the program that also has the ecosystem of tests/toy, and no machine.
with_toyfile() { "$BUILD/tests/toy/gpucompat" "$@" --machine none --ascii; }

# profile_named NAME: the case's own NAME.yaml, or else that of tests/cases/machines or examples/machines, or else the
# case's folder of profiles.
profile_named() {
    local path
    for path in {,"$CASES/machines/","$ROOT/examples/machines/"}"$1.yaml"; do
        if [ -f "$path" ]; then
            echo "$path"
            return
        fi
    done
    echo "$1"
}

# spelled_out WORD...: runs gpucompat. "@NAME" stands for a machine, and "%YEAR" for that year's General registry.
# The machine that runs the tests is never probed.
spelled_out() {
    local word words=() machines=()
    for word; do
        case $word in
        @*) machines+=(--machine "$(profile_named "${word#@}")") ;;
        %*) words+=(--registry "$SHARED/registries/General-${word#%}"-*.tar.gz) ;;
        *) words+=("$word") ;;
        esac
    done

    [ ${#machines[@]} != 0 ] || machines=(--machine none)
    gpucompat "${words[@]}" "${machines[@]}"
}

# Each of these runs gpucompat on such words, prints a part of the answer, and keeps the exit status.

# gist WORD...: a line for each conflict, fix and finding of the JSON report. See gist.jq.
gist() {
    spelled_out "$@" --format json >"$REPORT" 2>/dev/null
    local status=$?
    report "$(<"$CASES/gist.jq")"
    return $status
}

# verdict WORD...: only the status, and the rules behind any conflict.
verdict() {
    gist "$@" >/dev/null
    local status=$?
    report '[.status, ([.conflicts[].facts[].id // empty] | unique[] | "[\(.)]")] | join(" ")'
    return $status
}

# excerpt PATTERN WORD...: what matches the pattern in the text report.
excerpt() {
    spelled_out "${@:2}" | grep -oE -- "$1" | uniq
    return "${PIPESTATUS[0]}"
}

# complaint WORD...: what goes to standard error.
complaint() { { spelled_out "$@" >/dev/null; } 2>&1; }

# These look closer at the report of the last gist or verdict.

# report [JQ-OPTION...] FILTER
report() { jq -rc "$@" "$REPORT" | sed "s|$CASES/||g; s|$ROOT/||g"; }

# taken NAME: the version of a package, direct or not.
taken() { report --arg name "$1" 'first(.packages[] | select(.name == $name) | "\(.name) \(.version)") // "no \($name)"'; }

# finding ID: its severity, message and remedy.
finding() {
    report --arg id "$1" '.findings[] | select(.id == $id) | "\(.severity): \(.message)", (.remedy // empty | "remedy: \(.)")'
}

# blamed ID: the place that a finding points to, and the line that stands there.
blamed() {
    local file line
    report --arg id "$1" '.findings[] | select(.id == $id) | "\(.line) \(.file)"' | while read -r line file; do
        echo "$file:$line: $(sed -n "${line}p" "$file")"
    done
}

# fix_kinds: what each fix changes, in order.
fix_kinds() { report '"kinds of fix: " + ([.fixes[].kind] | tojson)'; }

# These set up the cases of manifests.

# locked_project: a fresh copy of the healthy project in tests/fixtures/locked, and of its registry.
locked_project() { rm -rf project && cp -r "$ROOT"/tests/fixtures/locked/{project,registry} .; }

# relock NAME VERSION: changes an entry of that project's manifest, and its tree hash, which spells the version.
relock() {
    local tree
    printf -v tree %040d "${2//[.+]/}"
    sed -i "/deps.$1\]/,/^git-tree/{/^version/s/\".*\"/\"$2\"/; /^git-tree/s/\".*\"/\"$tree\"/}" project/Manifest.toml
}
