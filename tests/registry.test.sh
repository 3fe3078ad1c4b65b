#!/usr/bin/env bash
# registry list, update, add and remove, and which copy of a registry a project gets.
# shellcheck source=net/lib.sh
. "$(dirname "$0")/net/lib.sh"

serve home 127.0.0.1 8000
export JULIA_PKG_SERVER=http://127.0.0.1:8000/
resolve=("$GPUCOMPAT" resolve project --machine none --julia 1.12)
registry=("$GPUCOMPAT" registry)
mkdir project
printf '[deps]\n%s\n' "$(entry Alpha)" >project/Project.toml
release() {
    new_package "alpha-$1" Alpha "$1" </dev/null
    register general "alpha-$1"
    offer general $GENERAL
}
new_registry general General $GENERAL
release 1.0.0
first=$hash

run "an empty list" "${registry[@]}" list
exits 0
prints "No registry"

run "--offline with no registry" traced "${resolve[@]}" --offline
exits 2
complains "General is not downloaded because --offline was given"
stays_offline
run "update --offline" traced "${registry[@]}" update --offline
exits 2
stays_offline
for setting in JULIA_PKG_SERVER= JULIA_PKG_OFFLINE=true; do
    run "$setting" traced env "$setting" "${resolve[@]}"
    exits 2
    complains "because ${setting%=*} is"
    stays_offline
done

mkdir native
echo 'features: [fp64]' >native/gpucompat.yaml
run "a project without Julia needs no registry" traced "$GPUCOMPAT" resolve native --machine none
exits 0
stays_offline
run "and has no manifest" "$GPUCOMPAT" resolve native --machine none --write
exits 2
complains "--write needs a Julia project"

run "the first resolve downloads General" "${resolve[@]}" --format json
exits 0
complains "downloading General from http://127.0.0.1:8000"
json '.packages[0].version == "1.0.0" and .registries[0].from == "downloaded" and .findings == []'
requested home 2 "Julia-Pkg-Protocol: 1.0"
check "should leave the depot alone" test ! -e "$HOME/.julia"
check "should unpack nothing" test -z "$(find "$GPUCOMPAT_CACHE_DIR" -name Registry.toml)"
run "the second does not" traced "${resolve[@]}"
exits 0
stays_offline
indexes() { check "should leave $1 indexes" test "$(find "$GPUCOMPAT_CACHE_DIR/index" -type f | wc -l)" = "$1"; }

forget_requests
run "an unchanged hash" env JULIA_PKG_SERVER_REGISTRY_PREFERENCE=' eager ' "${registry[@]}" update --format json
json "[.registries[] | .state, .hash] == [\"unchanged\", \"$first\"]"
indexes 1
requested home 0 "GET /registry/"
requested home 1 $'Julia-Registry-Preference: eager\r'

release 1.1.0
second=$hash
run "a new hash" "${registry[@]}" update
exits 0
prints "General  ${second:0:8}  downloaded"
indexes 0
run "both are listed" "${registry[@]}" list --format json
json "[.registries[] | .state, .hash] == [\"used\", \"$second\", \"kept\", \"$first\"]"
for case in "General 1.1.0" "$GENERAL 1.1.0" "${first:0:6} 1.0.0" "$second 1.1.0"; do
    run "--registry ${case% *}" "${resolve[@]}" --registry "${case% *}" --format json
    json ".packages[0].version == \"${case#* }\""
done
run "diff from a snapshot" "$GPUCOMPAT" diff project --machine none --from "${first:0:8}"
exits 0
prints "1.0.0 → 1.1.0"
indexes 2

cp "$SITE/registries" newest
echo "/registry/$GENERAL/$first" >"$SITE/registries"
forget_requests
run "the server goes back" "${registry[@]}" update
prints "${first:0:8}  restored"
indexes 1
mv newest "$SITE/registries"
run "and forth" "${registry[@]}" update
prints "${second:0:8}  restored"
requested home 0 "GET /registry/"

kept=$GPUCOMPAT_CACHE_DIR/registries/$GENERAL
truncate -s 100 "$kept/$second.tar.gz"
run "update mends a damaged snapshot" "${registry[@]}" update
prints "downloaded"
check "should be whole again" cmp -s "$kept/$second.tar.gz" "$archive"

sed -i "s/^time = .*/time = \"$(date -u -d '45 days ago' +%FT%TZ)\"/" "$kept/current.toml"
run "an old snapshot" "${resolve[@]}" --format json
exits 0
json '.findings[0] | .id == "registry-old" and .severity == "warning" and (.message | contains("45 days"))'
run "update" "${registry[@]}" update General
run "an unchanged hash makes it fresh" "${resolve[@]}" --format json
json '.findings == []'

depot=$HOME/.julia/registries
mkdir -p "$depot"
cp "$kept/$first.tar.gz" "$depot/General.tar.gz"
printf 'git-tree-sha1 = "%s"\nuuid = "%s"\npath = "General.tar.gz"\n' "$first" $GENERAL >"$depot/General.toml"
before=$(state_of "$HOME")
run "the depot's copy wins" "${resolve[@]}" --format json
json '.packages[0].version == "1.0.0" and [.registries[].from] == ["depot"] and [.findings[].id] == ["registry-copy"]'
run "unless --registry names another" "${resolve[@]}" --registry General --format json
json '.packages[0].version == "1.1.0" and .findings == []'
run "the list says so" "${registry[@]}" list --format json
json '[.registries[] | .from + " " + .state] == ["depot used", "downloaded shadowed", "downloaded kept"]'
run "and so does update" "${registry[@]}" update
complains "a depot has General too"
touch -d '100 days ago' "$depot/General.tar.gz"
run "an old depot" "${resolve[@]}"
prints "the depot's General was last updated 100 days ago"

lab=$(uuid_of Lab)
new_registry lab 'Lab\u001b[31m/..' "$lab"
new_package beta Beta 2.0.0 </dev/null
register lab beta
# What the tree hash must get right: modes, links, long and foreign names, and "a.b" < "a/" < "a0".
mkdir -p "lab/a/$(printf 'long%.0s' {1..40})"
touch lab/a.b lab/a0 "lab/a/grüße" "lab/a/$(printf 'long%.0s' {1..40})/file" lab/run
chmod +x lab/run
ln -s a/grüße lab/link
offer lab "$lab"
run "an unknown name" "${registry[@]}" add Lab
exits 2
complains "give its UUID"
run "add by UUID" "${registry[@]}" add "$lab"
exits 0
prints 'Lab\x1b[31m/..'
run "it joins the depot's" "${resolve[@]}" --add Beta --format json
json '[.packages[].version] == ["1.0.0", "2.0.0"] and [.registries[].from] == ["depot", "downloaded"]'
run "remove by UUID" "${registry[@]}" remove "$lab"
prints removed
run "add alone takes all" "${registry[@]}" add --format json
json '[.registries[].state] == ["unchanged", "downloaded"]'
sed -i "/$lab/d" "$SITE/registries"
run "one that is no longer offered" "${registry[@]}" update
exits 4
complains "does not offer the registry $lab"
complains "General ${second:0:8}: unchanged"

run "remove the current snapshot" "${registry[@]}" remove "${second:0:8}"
exits 0
run "the one before takes its place" "${registry[@]}" list General --format json
json "[.registries[] | select(.from == \"downloaded\") | .state, .hash] == [\"shadowed\", \"$first\"]"
run "add one state" "${registry[@]}" add "General@$second"
prints downloaded
run "which is only kept" "${registry[@]}" list General
prints "${second:0:8}  kept"
rm -r "$GPUCOMPAT_CACHE_DIR/index"
for names in "$first" "$second" "$first $lab" "$lab"; do
    read -ra words <<<"$names"
    run "an index of $names" "${resolve[@]}" "${words[@]/#/--registry=}"
done
indexes 4
run "remove by name" "${registry[@]}" remove General --format json
indexes 1
json '[.registries[].state] == ["removed", "removed"]'
check "should leave no file" test -z "$(state_of "$kept")"
run "the depot's is not ours to remove" "${registry[@]}" remove General
exits 2
check "should never change the depot" test "$before" = "$(state_of "$HOME")"

# git cannot add an empty folder, but can name one. It counts in a registry.
mkdir lab/empty
git=(git --git-dir=hashes.git)
"${git[@]}" ls-tree "$(tree_of lab)" >listing
printf '040000 tree %s\tempty\n' "$("${git[@]}" mktree </dev/null)" >>listing
hash=$("${git[@]}" mktree <listing)
pack_for_pkg lab "$SITE/registry/$lab/$hash"
run "an empty folder" "${registry[@]}" add "$lab@$hash"
exits 0

for words in remove upgrade "add General@abcd"; do
    # shellcheck disable=SC2086 # a list of words
    run "registry $words" "${registry[@]}" $words
    exits 2
done
for setting in JULIA_PKG_SERVER=ftp://127.0.0.1 GPUCOMPAT_STALL_SECONDS=0 JULIA_PKG_SERVER_X=$'a\r\nB: c'; do
    run "a bad setting" env "$setting" "${registry[@]}" update
    exits 2
    complains "${setting%%=*}"
done

run "a terminal gets a bar" script -qec "${registry[*]@Q} update General" /dev/null
prints "==] 100%"
finish
