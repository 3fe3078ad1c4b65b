#!/usr/bin/env bash
# A file that gpucompat writes keeps its owner, group, mode, ACL, extended attributes and links.
# shellcheck disable=SC2317 # the writers are called by name
# shellcheck source=projects.lib.sh
. "$(dirname "$0")/projects.lib.sh"
umask 022
registry_where_b_needs_a2
# Julia 1.8 has no extensions, so writing a manifest needs no package's source.
shared=(p --registry Main --machine none --julia 1.8)

# start_writer WRITER TITLE: makes the project, and the $file into which that writer will put $text.
start_writer() {
    writer=$1
    project "$1: $2" '[deps]' +A +B '[compat]'
    case $writer in
    fix | shell) file=p/Project.toml text='"1, 2"' && put "$file" 'A = "1"' ;;
    manifest) file=p/Manifest.toml text=project_hash && seq -f '# an old line, %g' 100 >$file ;;
    output) file=p/report text=2.0.0 && seq -f '# an old line, %g' 100 >$file ;;
    esac
}

# write [PREFIX...]: runs the writer.
write() {
    case $writer in
    fix) run "$about" "$@" "$GPUCOMPAT" fix "${shared[@]}" ;;
    shell) run "$about" "$@" "$GPUCOMPAT" shell "${shared[@]}" <<<$'compat A 1, 2\nsave' ;;
    manifest) run "$about" "$@" "$GPUCOMPAT" resolve "${shared[@]}" --write ;;
    output) run "$about" "$@" "$GPUCOMPAT" resolve "${shared[@]}" --output "$file" ;;
    esac
}

metadata() {
    stat -c '%F %u:%g %a %h' "$file"
    if $has_attributes; then getfattr -d -m - "$file"; fi
}

tidy() { check "should leave no temporary file" test -z "$(find p -name '*.tmp-*')"; }
written() {
    exits 0
    check "should write $file" grep -qF "$text" "$file"
    check "should leave nothing of the old text" fails grep -q 'old line' "$file"
    tidy
}

# keeps [PREFIX...]: the writer changes the contents, and nothing else.
keeps() {
    local before
    before=$(metadata)
    write "$@"
    written
    check "should keep: $before" test "$(metadata)" = "$before"
}

# as_user UID GROUPS COMMAND...: as a user whose own group has the same number.
as_user() { setpriv --reuid="$1" --regid="$1" --groups="$2" env GPUCOMPAT_CACHE_DIR= HOME= "${@:3}"; }

has_attributes=true has_users=true
touch sample
if ! setfacl -m u:61001:r sample 2>/dev/null || ! setfattr -n user.origin -v lab sample 2>/dev/null; then
    has_attributes=false
    skip "ACLs and extended attributes need a file system that has them"
fi
# The build folder may be closed to other users.
chmod 755 "$WORK" && cp "$GPUCOMPAT" gpucompat && GPUCOMPAT=$WORK/gpucompat
if ! as_user 61002 61000 "$GPUCOMPAT" --version >/dev/null 2>&1; then
    has_users=false
    skip "acting as other users needs root"
fi

for writer in fix shell manifest output; do
    start_writer $writer "a hard link"
    ln "$file" p/twin
    keeps
    check "should keep the two names together" test "$file" -ef p/twin

    start_writer "$writer" "a chain of links"
    mkdir p/store && mv "$file" p/store/real && ln -s real p/store/step && ln -s store/step "$file"
    keeps
    check "should write the last target" grep -qF "$text" p/store/real

    if $has_attributes; then
        start_writer "$writer" "an ACL and an attribute"
        setfacl -m u:61001:rw,g::- "$file" && setfattr -n user.origin -v lab "$file"
        inode=$(stat -c %i "$file")
        keeps
        check "should take one rename" test "$(stat -c %i "$file")" != "$inode"

        start_writer "$writer" "a default ACL that the file does not have"
        setfacl -d -m u:61001:rw p
        keeps
    fi
    $has_users || continue

    start_writer "$writer" "root writes a user's file"
    chown 61001:61000 "$file" && chmod 600 "$file"
    keeps

    start_writer "$writer" "a second member of the group"
    chown -R 61001:61000 p && chmod -R ug+rw,o= p
    keeps as_user 61002 61000

    start_writer "$writer" "the owner, whose own group is another"
    chown -R 61001:61000 p
    keeps as_user 61001 61000

    start_writer "$writer" "the owner, who is not in the file's group"
    chown -R 61001:61000 p
    keeps as_user 61001 61001

    start_writer "$writer" "a user who may only read it"
    chmod 777 p && cp "$file" old
    write as_user 61002 61000
    complains 'Permission denied'
    check "should leave it" cmp -s "$file" old
    tidy
done

for writer in manifest output; do
    start_writer $writer "a dangling link"
    rm "$file" && mkdir p/store && ln -s store/real "$file"
    write
    written
    check "should keep the link" test -L "$file"

    start_writer "$writer" "a link to itself"
    ln -sf "${file#p/}" "$file"
    write
    exits 4
    check "should keep the link" test -L "$file"

    $has_attributes || continue
    start_writer "$writer" "a new file under a default ACL"
    rm "$file" && setfacl -d -m u:61001:rw p && touch p/usual
    write
    written
    check "should be like any new file" test "$(getfacl -cn "$file")" = "$(getfacl -cn p/usual)"
done

start_writer fix "a file that is a mount point"
cp "$file" mounted
if unshare -rm true 2>/dev/null; then
    write unshare -rm sh -c 'mount --bind mounted p/Project.toml && exec "$@"' -
    file=mounted
    written
else
    absent "unshare -rm"
fi

needs "a working strace" strace -o trace true || finish

# overwrite_with_fault FAULT: on a manifest that has two names, after the new text is in but before the old is cut.
overwrite_with_fault() {
    start_writer manifest "$1 while overwriting"
    ln "$file" p/twin && cp "$file" old
    write env ASAN_OPTIONS=detect_leaks=0 strace -o trace -e trace=ftruncate -e "inject=ftruncate:$1" 2>/dev/null
}
overwrite_with_fault error=ENOSPC:when=1
exits 4
check "should put the old text back" cmp -s "$file" old
tidy
overwrite_with_fault error=EIO
complains "its new contents are in $file.tmp-"
overwrite_with_fault signal=KILL
check "should leave the new text beside it" grep -q "$text" "$file".tmp-*
finish
