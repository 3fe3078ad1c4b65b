#!/usr/bin/env bash
# resolve --write: what it writes, where it learns of extensions, and when it refuses. Needs no Julia.
# shellcheck source=net/lib.sh
. "$(dirname "$0")/net/lib.sh"
# shellcheck source=net/packages.sh
. "$ROOT/tests/net/packages.sh"

write=("$GPUCOMPAT" resolve --write --machine none --julia 1.12.5 --registry general)
manifest=app/Manifest.toml
manifest_holds() { check "the manifest should hold: $1" grep -qxF -- "$1" "$manifest"; }
manifest_lacks() { check "the manifest should lack: $1" fails grep -qF -- "$1" "$manifest"; }
identity() { stat -c '%i %y' "$manifest" 2>/dev/null; }
manifest_untouched() { check "should leave the manifest alone" test "$(identity)" = "$before"; }
forget_packages() { rm -rf "$GPUCOMPAT_CACHE_DIR/projects" && forget_requests; }
new_project app Host Gpu </dev/null
before=

run "offline, with nothing at hand" traced "${write[@]}" app --offline
exits 4
complains "the extensions of Gpu 2.0.0, Host 1.1.0 and Leaf_jll 3.0.0+1 are unknown"
stays_offline
manifest_untouched

host=$SITE/package/$(uuid_of Host)/$(tree_of host-1.1.0)
echo "status 404" >"$host.fault"
run "a package that the server lacks" "${write[@]}" app
exits 4
complains "the extensions of Host 1.1.0 are unknown"
complains "status 404"
manifest_untouched
rm "$host.fault"
pack_for_pkg host-1.0.0 "$host"
run "a package with the wrong contents" "${write[@]}" app
exits 4
complains "not the one that it is named by"
manifest_untouched
pack_for_pkg host-1.1.0 "$host"

forget_requests
run "from the server" "${write[@]}" app --format json
exits 0
json '[.findings[] | .id, .file] == ["manifest-written", "app/Manifest.toml"]'
requested home 1 "GET /package/"
manifest_holds 'julia_version = "1.12.5"'
manifest_holds 'deps = ["Dates", "Leaf_jll"]'
manifest_holds "git-tree-sha1 = \"${host##*/}\""
manifest_holds '    HostBothExt = ["Gpu", "Absent"]'
manifest_holds "    $(entry Absent)"
manifest_holds '[[deps.Printf]]'
manifest_lacks '[[deps.Absent]]'
cp $manifest good.toml

rm $manifest
run "from the cache" traced "${write[@]}" app
stays_offline
check "should write the same" cmp -s $manifest good.toml

forget_packages
sed -i '1s/.*/# our own remark/; s/$/\r/' $manifest
before=$(identity)
run "from the old manifest, which says the same" traced "${write[@]}" app
exits 0
prints "already holds this solution"
stays_offline
manifest_untouched

grep -v '^    ' good.toml >$manifest
run "an entry that was never filled in is not believed" "${write[@]}" app
requested home 1 "GET /package/"
check "should mend it" cmp -s $manifest good.toml
forget_packages
sed 's/^julia_version.*/julia_version = "1.8.5"/' good.toml >$manifest
run "nor is a manifest from before extensions" "${write[@]}" app
requested home 3 "GET /package/"

run "--add chooses among a dependency's versions" "${write[@]}" app --add Gpu@1
manifest_holds 'version = "1.0.0"'
sed -i '/^\[\[deps.Gpu\]\]/a pinned = true' $manifest
new_checkout dev/Mine
printf '\n[[deps.Mine]]\npath = "../dev/./Mine"\nuuid = "%s"\n' "$(uuid_of Mine)" >>$manifest
entry Mine >>app/Project.toml
chmod 640 $manifest
run "pins and checkouts stay" "${write[@]}" app --prefer newest
exits 0
manifest_holds 'pinned = true'
manifest_holds 'version = "1.0.0"'
manifest_holds 'path = "../dev/./Mine"'
manifest_holds 'weakdeps = ["Gpu"]'
manifest_holds '    MineExt = "Gpu"'
check "should keep the mode" test "$(stat -c %a $manifest)" = 640
check "should leave no other file" test "$(find app -type f | wc -l)" = 2

before=$(identity)
run "no solution" "${write[@]}" app --add Host@9
exits 1
complains "the manifest is not written"
manifest_untouched
run "--add of a package that the project lacks" "${write[@]}" app --add Absent
exits 2
complains "put $(entry Absent) under [deps]"
manifest_untouched
run "no project" "${write[@]}" dev --add Host
exits 2
complains "--write needs a Julia project"
mkdir sharing
echo 'manifest = "../app/Manifest.toml"' >sharing/Project.toml
run "a manifest that projects share" "${write[@]}" sharing
exits 2
complains "other projects' entries"
manifest_untouched
run "too old a Julia" "${write[@]}" app --julia 1.6.1
exits 2
manifest_untouched
cp -r "$ROOT/examples/ak-amdgpu-held-back" example
run "a YAML registry" "$GPUCOMPAT" resolve example --write --machine none --julia 1.10 --registry juliagpu-abridged
exits 2
complains "a YAML registry has none"

forget_packages
new_project racing Gpu </dev/null
# The server cannot answer until this pipe is closed, and it opens only once the server is asked.
gate=$SITE/package/$(uuid_of Gpu)/$(tree_of Gpu-2.0.0).fault
mkfifo "$gate"
echo '# by someone else' >theirs.toml
cp theirs.toml racing/Manifest.toml >"$gate" &
run "a manifest that appears during the downloads" "${write[@]}" racing
kill $! 2>/dev/null
rm "$gate"
exits 4
complains "changed on disk"
check "should keep it" cmp -s theirs.toml racing/Manifest.toml

forget_packages
run "a Julia without extensions" traced "${write[@]}" app --julia 1.8
exits 0
stays_offline
manifest_lacks extensions
manifest_holds 'deps = ["Dates", "Gpu", "Leaf_jll"]'

manifest=app/Manifest-v1.12.toml
cp app/Manifest.toml $manifest
run "a manifest for one Julia" "${write[@]}" app
manifest_holds 'julia_version = "1.12.5"'
check "should leave the other" grep -q 'julia_version = "1.8' app/Manifest.toml

names=(Many{1..30})
for name in "${names[@]}"; do
    new_package "$name" "$name" 1.0.0 </dev/null
    register general "$name"
done
new_project many "${names[@]}" </dev/null
manifest=many/Manifest.toml
run "a server that cannot be reached" env JULIA_PKG_SERVER=http://127.0.0.1:8001 "${write[@]}" many
exits 4
complains "and 18 more are unknown"
run "more packages than connections" "${write[@]}" many
check "should write them all" test "$(grep -c git-tree-sha1 $manifest)" = 30
finish
