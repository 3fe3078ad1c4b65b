#!/usr/bin/env bash
# Replays transcripts: the .case files under tests/cases, and each ```console block of the README and docs/reports.md.
#
#   tests/cases.test.sh                        all of them
#   tests/cases.test.sh native fix/pin.case    those folders and files, by their path from here or from tests/cases
#   UPDATE=1 tests/cases.test.sh ...           rewrites the cases with what their commands print now
#
# A case opens with a comment that says what it shows. With a line "# Needs: shared" it reads the real registries, and
# is skipped without them. Then come its files, each after a line "--- PATH". Project files may write a package of
# tests/cases/toy.yaml as NAME = @.
#
# Last come the commands, each after "$ " and followed by exactly what it prints. "[N]" ends the output of one that
# exits with N, not 0. They run in a new folder, which holds the case's files and toy.yaml. tests/cases/lib.sh has the
# commands that print a part of a report.
start_folder=$PWD
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=cases/lib.sh
. "$ROOT/tests/cases/lib.sh"

# Puts each toy package's UUID in place of "@".
uuids=$(awk '/^  [A-Za-z_]+:$/ { name = substr($1, 1, length($1) - 1) }
    $1 == "uuid:" && name { printf "s/^(%s = )@$/\\1\"%s\"/;s/^uuid = @%s$/uuid = \"%s\"/;", name, $2, name, $2 }' \
    "$CASES/toy.yaml")

# replay: reads a transcript, and prints it with what its commands print now.
replay() {
    local line file=/dev/null commands=false
    while IFS= read -r line; do
        if [[ $line == '$ '* ]]; then
            commands=true
            printf '%s\n' "$line"
            eval "${line#'$ '}" 2>&1 </dev/null || echo "[$?]"
        elif ! $commands; then
            printf '%s\n' "$line"
            if [[ $line == '--- '* ]]; then
                file=${line#--- }
                mkdir -p "$(dirname "$file")"
            else
                sed -E "$uuids" <<<"$line" >>"$file"
            fi
        fi
    done
}

# cases_in NAME: the path of each case in that folder or file.
cases_in() {
    local from=$start_folder
    [ ! -e "$CASES/$1" ] || from=$CASES
    find "$(cd "$from" && realpath -s -- "$1")" -name '*.case' | sort
}

# check_case PATH
check_case() {
    local name=${1#"$CASES"/} folder
    if grep -qx '# Needs: shared' "$1" && ! [[ -d $SHARED/registries && -d $SHARED/cases ]]; then
        skip "$name needs ../shared"
        return
    fi

    folder=$(mktemp -d -p "$WORK")
    rm -f "$REPORT"
    (cd "$folder" && cp "$CASES/toy.yaml" . && replay) <"$1" >"$WORK/now"
    [ -z "${UPDATE:-}" ] || cp "$WORK/now" "$1"

    run "$name" diff "$1" "$WORK/now"
    exits 0
}

# check_page PATH
check_page() {
    local folder
    folder=$(mktemp -d -p "$WORK")
    cp -r "$ROOT/examples" "$folder"
    code_blocks console "$ROOT/$1" >"$WORK/shown"
    (cd "$folder" && unset COLUMNS && replay) <"$WORK/shown" | grep -v '^\[1\]$' >"$WORK/now"

    run "the examples of $1" diff "$WORK/shown" "$WORK/now"
    exits 0
    check "should have some" test -s "$WORK/shown"
}

for name in "${@:-$CASES}"; do
    mapfile -t paths < <(cases_in "$name")
    if [ ${#paths[@]} = 0 ]; then
        echo "$name is neither a case nor a folder with some" >&2
        exit 2
    fi

    for path in "${paths[@]}"; do check_case "$path"; done
done

if [ $# = 0 ]; then
    check_page README.md
    check_page docs/reports.md
fi
finish
