#!/usr/bin/env bash
# What `fix` and `resolve --write` do to the user's files: odd layouts stay, and a failure or a kill leaves them whole.
# shellcheck disable=SC2317 # check calls the functions
# shellcheck source=projects.lib.sh
. "$(dirname "$0")/projects.lib.sh"
registry_where_b_needs_a2
# Julia 1.8 has no extensions, so writing a manifest needs no package's source.
shared=(p --registry Main --machine none --julia 1.8)
fix=("$GPUCOMPAT" fix "${shared[@]}")
write=("$GPUCOMPAT" resolve --write "${shared[@]}")

# mends TITLE SED: fix must widen the bound on A in the project that SED makes of $plain, and change no other byte.
mends() {
    project "$1" "${plain[@]}"
    sed -i -z "$2" p/Project.toml
    sed "s/\"1\"\|'1'/\"1, 2\"/" p/Project.toml >expected
    run "$1" "${fix[@]}"
    exits 0
    check "should change just the bound" cmp p/Project.toml expected
}
plain=('# für später' '[compat] # first' 'A = "1" # why' '' '[deps]' +B +A)
mends "comments and order" ''
mends "CRLF and a byte-order mark" 's/\n/\r\n/g; s/^/\xef\xbb\xbf/'
mends "mixed line ends" 's/why\n/why\r\n/'
mends "no last line end" 's/\n$//'
mends "tabs and single quotes" "s/ = /\t=\t/g; s/\"/'/g"
plain=('compat = { "A"="1" }' 'deps.A = @A' 'deps . "B" = @B')
mends "inline tables and dotted keys" ''

conflicting_project() { project "$1" '[deps]' +A +B '[compat]' 'A = "1"' && cp p/Project.toml old; }
untouched() {
    check "should leave the project as it was" cmp p/Project.toml old
    check "should leave no other file" test "$(ls -A p)" = Project.toml
}

conflicting_project "a link, and a private mode"
mv p/Project.toml real.toml && ln -s ../real.toml p/Project.toml && chmod 640 real.toml
run "$about" "${fix[@]}"
check "should keep the link" test -L p/Project.toml
check "should edit its target" grep -q '"1, 2"' real.toml
check "should keep the mode" test "$(stat -c %a real.toml)" = 640

for locked in p/Project.toml p; do
    conflicting_project "read-only $locked"
    chmod a-w $locked
    run "$about" unprivileged "${fix[@]}"
    chmod u+w $locked
    exits 4
    complains 'Permission denied'
    untouched
done

conflicting_project "no room to write"
run "$about" bash -c 'set -o pipefail; (ulimit -f 0 && exec "$@") 2>&1 | cat >&2' - "${fix[@]}"
exits 4
complains 'p/Project.toml: cannot write: File too large'
untouched

project "a layout that cannot be spliced" 'sources = {A.path = "a", B.path = "b", A.subdir = "."}' '[deps]' +A +B
checkout p/a A 1.0.0
checkout p/b B 1.0.0
cp p/Project.toml old
run "$about" "$GPUCOMPAT" shell "${shared[@]}" --julia 1.12 <<<$'free A\nsave'
refuses 'p/Project.toml:1: cannot change sources.A in this layout'
check "should leave the project as it was" cmp p/Project.toml old

needs "a working strace" strace -o trace true || finish

# is_whole: each file of p is as in the folder `before` or as in `after`.
is_whole() {
    local file
    for file in Project.toml Manifest.toml; do
        cmp -s "p/$file" "before/$file" || cmp -s "p/$file" "after/$file" || return 1
    done
}
same() { diff -rq "$1" "$2" >/dev/null; }
is_all_or_nothing() { same p before || same p after; }

# strike FAULT CHECK COMMAND...: runs the command once for each system call with which it writes, the index's too, and
# injects the fault there. The check must hold afterwards, and the next run must succeed.
strike() {
    local fault=$1 holds=$2 call nth strikes=0
    shift 2
    rm -rf before after && cp -r p before && "$@" >/dev/null && mv p after
    check "should change a file" fails same before after
    for call in fchmod write fsync '?rename,?renameat,?renameat2'; do
        for ((nth = 1; ; nth++)); do
            rm -rf p cache && cp -r before p
            run "$about: $fault at $call $nth" env ASAN_OPTIONS=detect_leaks=0 \
                strace -o trace -e "trace=$call" -e "inject=$call:$fault:when=$nth" "$@" 2>/dev/null
            grep -q 'INJECTED\|SIGKILL\|SIGTERM' trace || break
            strikes=$((strikes + 1))
            check "$holds" "$holds"
            run "$title, and then" "$@"
            exits 0
        done
    done
    check "should have struck" test $strikes -ge 6
    rm -rf p && cp -r before p
}

conflicting_project "a fix of two files"
lock p/Manifest.toml A 1.0.0 'pinned = true' "git-tree-sha1 = \"$TREE\""
strike signal=KILL is_whole "${fix[@]}"
strike signal=TERM is_all_or_nothing "${fix[@]}"
strike error=ENOSPC is_all_or_nothing "${fix[@]}"
project "resolve --write" '[deps]' +B
lock p/Manifest.toml A 1.0.0
strike signal=KILL is_whole "${write[@]}"
strike error=ENOSPC is_all_or_nothing "${write[@]}"
finish
