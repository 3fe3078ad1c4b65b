#!/usr/bin/env bash
# How the Julia, its depots and their registries are found, and how the index of those is kept.
real_julias=("${JULIA_1_10:-}" "${JULIA_1_12:-}")
# shellcheck source=projects.lib.sh
. "$(dirname "$0")/projects.lib.sh"
# An empty server would hide packed registries, as in Pkg. Every run is --offline, so this one is never asked.
export JULIA_PKG_SERVER=http://127.0.0.1:9

# ask TITLE [NAME=VALUE...] [-- OPTION...]: resolves p with no Julia on the PATH, unless a setting puts one there.
ask() {
    local what=$1 settings=()
    shift
    while [ $# != 0 ] && [ "$1" != -- ]; do settings+=("$1") && shift; done
    run "$what" env PATH=/nowhere "${settings[@]}" "$GPUCOMPAT" resolve p --offline --machine none "${@:2}"
}
solve() { ask "${@:1:$#-1}" -- --format json && gives "${*: -1}"; }

for major in 1 2 3; do
    registry "v$major/Main"
    package A "$major.0.0"
done
project "depots" '[deps]' +A

# fake_julia PREFIX VERSION: an install that fails if it is started.
fake_julia() {
    put "$1/bin/julia" '#!/bin/false' && chmod +x "$1/bin/julia"
    put "$1/include/julia/julia_version.h" "#define JULIA_VERSION_STRING \"$2\""
}
finds_julia() { ask "${@:1:$#-1}" -- --registry v1/Main && prints "Using Julia ${*: -1}"; }

ask "no Julia anywhere" -- --registry v1/Main
prints '(the newest known; none is installed'
put p/Manifest-v1.11.toml 'julia_version = "1.11.2"' 'manifest_format = "2.0"'
finds_julia "a versioned manifest" '1.11.2 (from p/Manifest-v1.11.toml'
put p/Manifest.toml 'julia_version = "1.9.1"' 'manifest_format = "2.0"'
finds_julia "the manifest" '1.9.1 (from p/Manifest.toml'

up=$HOME/.julia/juliaup
fake_julia linked 1.8.5
juliaup() {
    mkdir -p "$up"
    cat >"$up/juliaup.json" <<END
{"Default": "release", $1
 "InstalledVersions": {"1.11.3+0.x64.linux.gnu": {"Path": "./julia-1.11.3"}, "1.10.5+0.x64.linux.gnu": {"Path": "./lts"}},
 "InstalledChannels": {"release": {"Version": "1.11.3+0.x64.linux.gnu"}, "lts": {"Version": "1.10.5+0.x64.linux.gnu"},
    "old": {"Target": "lts"}, "loop": {"Target": "loop"}, "mine": {"Command": "$WORK/linked/bin/julia"},
    "nightly": {"Path": "./nightly", "Version": "1.13.0-DEV.12"}}}
END
}
juliaup ''
finds_julia "juliaup's default" '1.11.3 (installed'
finds_julia "a channel" JULIAUP_CHANNEL=lts '1.10.5 (installed'
finds_julia "an alias" JULIAUP_CHANNEL=old '1.10.5 (installed'
finds_julia "a linked channel" JULIAUP_CHANNEL=mine '1.8.5 (installed'
finds_julia "a nightly" JULIAUP_CHANNEL=nightly '1.13.0-DEV.12 (installed'
finds_julia "an alias of itself" JULIAUP_CHANNEL=loop '1.9.1 (from p/Manifest.toml'
finds_julia "another juliaup depot" JULIAUP_DEPOT_PATH="$WORK/none" '1.9.1 (from p/Manifest.toml'
juliaup "\"Overrides\": [{\"Path\": \"$(pwd -P)\", \"Channel\": \"lts\"}, {\"Path\": \"/\", \"Channel\": \"mine\"}],"
finds_julia "the deepest override" '1.10.5 (installed'
juliaup '"Settings": {"ManifestVersionDetect": true},'
finds_julia "juliaup follows the manifest" '1.9.1 (from p/Manifest.toml'
juliaup '}{'
finds_julia "a broken juliaup.json" '1.9.1 (from p/Manifest.toml'
juliaup ''

fake_julia "my julia" 1.10.2
mkdir bin && ln -s "../my julia/bin/julia" bin/julia
finds_julia "a link on the PATH beats juliaup" PATH="$WORK/bin" '1.10.2 (installed'
ask "--julia 1.10 means the installed one" PATH="$WORK/bin" -- --registry v1/Main --julia 1.10
prints 'Using Julia 1.10.2 (from --julia'
for wrong in 1.5 2.0 latest 1.10.4.1; do
    ask "--julia $wrong" -- --registry v1/Main --julia "$wrong"
    refuses "$wrong"
done
checkout "my julia/share/julia/stdlib/v1.10/A" A 9.9.9
ask "the install's own standard libraries" PATH="$WORK/bin" -- --registry v1/Main --format json
json '.packages | map({name, version, origin}) == [{name: "A", version: "9.9.9", origin: "stdlib"}]'
rm -r "my julia/share" "$up" p/Manifest*

for julia in "${real_julias[@]}"; do
    [ -n "$julia" ] || { absent "JULIA_1_10 and JULIA_1_12" && continue; }
    finds_julia "a real install" PATH="${julia%/*}" "$("$julia" --version | cut -d' ' -f3) (installed"
done

# install_packed DEPOT FOLDER ARCHIVE
install_packed() {
    put "$1/registries/Main.toml" 'uuid = @Main' "git-tree-sha1 = \"$TREE\"" "path = \"$3\""
    pack "$2" "$1/registries/$3"
}
mkdir -p "$HOME/.julia/registries" clone/registries "my julia/share/julia/registries"
ask "no registry"
refuses 'no Julia depot has a registry'
cp -r v1/Main "$HOME/.julia/registries"
solve "a folder in the default depot" A=1.0.0
install_packed home/.julia v2/Main Main.tar.gz
solve "a packed registry hides its folder" A=2.0.0
solve "without a server, packed ones are hidden" JULIA_PKG_SERVER= A=1.0.0
solve "and when Pkg is told to unpack" JULIA_PKG_UNPACK_REGISTRY=true A=1.0.0
install_packed zstd v3/Main Main.tar.zst
solve "tar.zst" JULIA_DEPOT_PATH=zstd A=3.0.0
ln -s ../../v1/Main clone/registries/Main
put v1/Main/.git/HEAD 'ref: refs/heads/master'
solve "a linked git clone" JULIA_DEPOT_PATH=clone A=1.0.0
solve "several depots are pooled" JULIA_DEPOT_PATH=clone:missing:zstd A=3.0.0
solve "a tilde" 'JULIA_DEPOT_PATH=clone:~/.julia' A=2.0.0
solve "a leading empty entry" JULIA_DEPOT_PATH=:clone A=2.0.0
solve "a trailing one, from 1.11" JULIA_DEPOT_PATH=clone: A=1.0.0
solve "a trailing one, up to 1.10" JULIA_DEPOT_PATH=clone: PATH="$WORK/bin" A=2.0.0
cp -r v3/Main "my julia/share/julia/registries"
solve "the install's own depot" PATH="$WORK/bin" A=3.0.0
ask "no depots" JULIA_DEPOT_PATH=
refuses 'no Julia depot has a registry'
for form in v3/Main v3/Main/Registry.toml zstd/registries/Main.{toml,tar.zst}; do
    ask "--registry $form" -- --registry "$form" --format json
    gives A=3.0.0
done
rm zstd/registries/Main.tar.zst
ask "a pointer without its archive" JULIA_DEPOT_PATH=zstd
refuses 'zstd/registries/Main.toml:3: zstd/registries/Main.tar.zst does not exist'

# The index
registry Main
package A 1.0.0 2.0.0
package B 1.0.0
put Main/B/Deps.toml '[1]' +A
project "a folder that is edited after indexing" '[deps]' +B
rm -r cache
on 1.12 gives 'A=2.0.0 B=1.0.0'
index=$(echo cache/index/*) && inode=$(stat -c %i "$index")
on 1.12 gives 'A=2.0.0 B=1.0.0'
check "should use the index again" test "$(stat -c %i "$index")" = "$inode"
put Main/B/Compat.toml '[1]' 'A = "1"'
on 1.12 gives 'A=1.0.0 B=1.0.0'
put Main/A/Versions.toml '["1.5.0"]' "git-tree-sha1 = \"$TREE\""
on 1.12 gives 'A=1.5.0 B=1.0.0'
mv Main/B/Compat.toml moved && ln -s nowhere Main/B/Compat.toml
on 1.12 refuses 'B/Compat.toml: cannot open'
mv moved Main/B/Compat.toml

# flip FILE OFFSET
flip() {
    local byte
    byte=$(od -An -tu1 -j"$2" -N1 "$1")
    printf '%b' "\\x$(printf %x $((byte ^ 1)))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}
about="a damaged index"
on 1.12 gives 'A=1.5.0 B=1.0.0'
cp "$index" whole
for ((offset = 0; offset < $(stat -c %s whole); offset += 53)); do
    cp whole "$index" && flip "$index" $offset
    on 1.12 gives 'A=1.5.0 B=1.0.0'
done
for size in 0 40 300; do
    truncate -s $size "$index"
    on 1.12 gives 'A=1.5.0 B=1.0.0'
    check "should be built again" cmp -s whole "$index"
done

about="a cache that cannot be written"
rm -r cache && mkdir -m 555 cache
run "$about" unprivileged "$GPUCOMPAT" resolve p --registry Main --machine none --format json
gives 'A=1.5.0 B=1.0.0'
complains 'the index is not kept'
rmdir cache && touch cache
on 1.12 gives 'A=1.5.0 B=1.0.0'
rm cache

title="eight runs that build the index at once"
for i in {1..8}; do "$GPUCOMPAT" resolve p --registry Main --machine none >"at-once-$i" 2>&1 & done
wait
check "should all print the same" test "$(cksum at-once-* | cut -d' ' -f1 | sort -u | wc -l)" = 1
check "should print the answer" grep -q '^Direct: B 1.0.0' at-once-1
check "should leave one whole index" cmp -s whole cache/index/*

# index_of REGISTRY...: resolves with those, and sets $kept to the inodes in the cache.
index_of() {
    run "$about" "$GPUCOMPAT" resolve p --machine none "${@/#/--registry=}"
    kept=$(stat -c %i cache/index/*)
}
about="registries that are used in turn"
for copy in one two three; do cp -r Main $copy; done
rm -r cache
index_of one && index_of two && index_of one two
before=$kept
index_of one && index_of two
check "should keep every index" test "$kept" = "$before" -a "$(wc -l <<<"$kept")" = 3
about="a registry that has changed"
echo >>one/Registry.toml
index_of one
check "should drop its index with another" test "$(wc -l <<<"$kept")" = 2
about="a registry that is gone"
rm -r two
touch cache/index/0123456789abcdef.tmp-00000001
touch -d '2 days ago' cache/index/0123456789abcdef.tmp-00000002
index_of three
check "should spare what another run is writing" rm cache/index/*.tmp-00000001
check "should drop its index, and what a killed run left" test "$(find cache/index -type f | wc -l)" = 2

# Damaged archives
pack Main Main.tar && pack Main Main.tar.gz && pack Main Main.tar.zst
for archive in Main.tar.{gz,zst}; do
    size=$(stat -c %s "$archive") REGISTRY=bad-$archive
    for kept in 0 10 $((size / 2)) $((size - 1)); do
        about="$archive cut to $kept bytes"
        head -c $kept "$archive" >"$REGISTRY"
        on 1.12 refuses "$REGISTRY: not a"
    done
    for ((offset = 24; offset < size; offset += 17)); do
        about="$archive with a bit flipped at $offset"
        cp "$archive" "$REGISTRY" && flip "$REGISTRY" $offset
        on 1.12 :
        if [ $status = 0 ]; then gives 'A=1.5.0 B=1.0.0'; else refuses "$REGISTRY"; fi
    done
done
about="a changed bound that only the checksum shows" REGISTRY=bad.tar.gz
{ sed 's/A = "1"/A = "2"/' Main.tar | gzip | head -c -8 && tail -c 8 Main.tar.gz; } >$REGISTRY
on 1.12 refuses 'bad.tar.gz: not a whole tar archive'
about="a plain archive that is cut between two members" REGISTRY=cut.tar
tar -cf - -b 1 -C Main Registry.toml A B/{Package,Versions,Deps}.toml | head -c -1024 >$REGISTRY
on 1.12 refuses 'cut.tar: not a whole tar archive'
about="a hard link in an archive" REGISTRY=linked.tar.gz
ln Main/B/Compat.toml Main/A/notes && pack Main $REGISTRY
on 1.12 refuses 'holds B/Compat.toml as a link'
finish
