# What the GPU tests share, on top of tests/lib.sh.
# shellcheck shell=bash disable=SC2016 # the $ in jq programs are jq's
# shellcheck source=../lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
# shellcheck source=machine.sh
. "$ROOT/tests/gpu/machine.sh"

# smoke TITLE [NAME=VALUE...] [OPTION...]: runs gpucompat smoke for JSON, with those variables set.
smoke() {
    local name=$1 settings=()
    shift
    while [[ ${1-} == [A-Z]*=* ]]; do
        settings+=("$1")
        shift
    done
    run "$name" env "${settings[@]}" "$GPUCOMPAT" smoke --format json "$@"
}

# finds ID[:SEVERITY]...: exactly these findings, in this order. The severity is error unless it is given.
finds() {
    json --arg ids "$*" '[.findings[] | .id + (":" + .severity | rtrimstr(":error"))] | join(" ") == $ids'
}

# results TEXT: the results that are no pass, as "KERNEL=RESULT ...".
results() {
    json --arg expected "$*" '[.smoke[] | select(.result != "pass") | .kernel + "=" + .result] | join(" ") == $expected'
}

all_results() { json --arg result "$1" '.smoke | length > 0 and all(.result == $result)'; }

# as_nobody COMMAND...: root may open any file and create devices, except in a user namespace in which it is nobody.
as_nobody() {
    if [ "$(id -u)" = 0 ]; then unshare --user "$@"; else "$@"; fi
}

sanitized() { ldd "$BUILD/gpucompat-worker" | grep -q libasan; }
