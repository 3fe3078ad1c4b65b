# What the test scripts share. A script sources this, then alternates `run` with checks, and ends with `finish`.
# It starts in an empty folder, $WORK, with a home and a cache of its own.
# shellcheck shell=bash disable=SC2034
set -u
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${BUILD:-$ROOT/build}
SHARED=${SHARED:-$ROOT/../shared}
GPUCOMPAT=$BUILD/gpucompat
WORK=$(mktemp -d)
trap 'chmod -R u+w "$WORK"; rm -rf "$WORK"' EXIT
cd "$WORK" || exit 1
export HOME=$WORK/home GPUCOMPAT_CACHE_DIR=$WORK/cache
unset NO_COLOR XDG_CACHE_HOME "${!JULIA@}"
export COLUMNS=10000 # so that a check finds its phrase on one line; the tests of layout unset it
export JULIA_PKG_SERVER= # no test may reach a server that it did not start
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 # not 1, which means unsatisfiable
passed=0 failed=0 skipped=0
title='' status=0 OUT=$WORK/.stdout ERR=$WORK/.stderr

# run TITLE COMMAND...: keeps the exit status in $status, and the output in the files $OUT and $ERR.
run() {
    title=$1
    shift
    "$@" >"$OUT" 2>"$ERR"
    status=$?
}

# check WHAT COMMAND...: one assertion, which holds if the command succeeds.
check() {
    local what=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
        return
    fi
    failed=$((failed + 1))
    echo "FAIL: $title: $what (exit status $status)"
    head -n 60 "$OUT" "$ERR" 2>/dev/null | sed 's/^/    /'
}

fails() { ! "$@"; }
# jq 1.6 finds anything true of no input at all.
json_holds() { [ -s "$OUT" ] && jq -e "$@" "$OUT" >/dev/null; }

exits() { check "should exit $1" test "$status" = "$1"; }
prints() { check "should print: $1" grep -qF -- "$1" "$OUT"; }
omits() { check "should not print: $1" fails grep -qF -- "$1" "$OUT"; }
complains() { check "should say on stderr: $1" grep -qF -- "$1" "$ERR"; }
json() { check "JSON should satisfy: ${*: -1}" json_holds "$@"; }

# code_blocks LANGUAGE FILE: the lines inside a Markdown file's blocks of that language.
code_blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"; }

# skip WHY: some checks cannot be made here.
skip() {
    skipped=$((skipped + 1))
    echo "skipped: $1"
}

# absent WHAT: something optional is not there. That is a skip, but in CI, where everything must run, a failure.
absent() {
    if [ "${CI:-}" = true ]; then
        title=$1
        check "is needed in CI" false
    else
        skip "needs $1"
    fi
}

# needs WHAT COMMAND...: whether something optional is there, which the command finds out.
needs() {
    "${@:2}" >/dev/null 2>&1 && return
    absent "$1"
    return 1
}

finish() {
    echo "$passed passed, $failed failed, $skipped skipped"
    exit $((failed > 0))
}
