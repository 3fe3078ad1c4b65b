# For tests that download. Sourcing this starts the script again in a network that has only loopback, and gives it
# tests/lib.sh, a package server's files in $SITE, and a registry to publish there.
# shellcheck shell=bash disable=SC2034
if [ -z "${ONLY_LOOPBACK:-}" ] && unshare -rn true 2>/dev/null; then
    ONLY_LOOPBACK=1 exec unshare -rn "$0"
fi
julias=("1.10 ${JULIA_1_10:-}" "1.12 ${JULIA_1_12:-}")
# shellcheck source=../lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
unset {http,https,all,no}_proxy {HTTP,HTTPS,ALL,NO}_PROXY SSL_CERT_FILE SSL_CERT_DIR

if [ -z "${ONLY_LOOPBACK:-}" ] || ! ip link set lo up; then
    absent "unshare -rn, which keeps the tests of downloads off the network"
    finish
fi

GENERAL=23338594-aafe-5451-b93e-139f81909106
SITE=$WORK/site
mkdir -p "$SITE" "$HOME"

# serve NAME ADDRESS PORT [PEM]: starts a server of $SITE that logs to NAME.log, and ends with the script.
serve() {
    mkfifo "$WORK/$1.ready"
    "$BUILD/tests/net/server" "$SITE" "$WORK/$1.log" "${@:2}" >"$WORK/$1.ready" &
    grep -q ready "$WORK/$1.ready" || exit 1
}

# tree_of FOLDER: its tree hash, by git.
tree_of() (
    export GIT_DIR=$WORK/hashes.git GIT_INDEX_FILE=$WORK/hashes.index GIT_CONFIG_NOSYSTEM=1
    [ -d "$GIT_DIR" ] || git init -q --bare --template=
    rm -f "$GIT_INDEX_FILE"
    git -C "$1" --work-tree=. add -A && git write-tree
)

# pack_for_pkg FOLDER FILE: members have no "./", as Pkg needs.
pack_for_pkg() {
    mkdir -p "${2%/*}"
    find "$1" -mindepth 1 -maxdepth 1 -printf '%P\0' | tar -czf "$2" --format=pax -C "$1" --null -T -
}

# publish FOLDER KIND UUID: puts a registry or package on the server, and sets $hash and $archive.
publish() {
    hash=$(tree_of "$1")
    archive=$SITE/$2/$3/$hash
    pack_for_pkg "$1" "$archive"
}

# uuid_of NAME: a made-up UUID.
uuid_of() { md5sum <<<"$1" | sed -E 's/(.{8})(.{4})(.{4})(.{4})(.{12}).*/\1-\2-\3-\4-\5/'; }
# entry NAME: its line in [deps].
entry() { echo "$1 = \"$(uuid_of "$1")\""; }

# new_registry FOLDER NAME UUID
new_registry() {
    mkdir -p "$1"
    printf 'name = "%s"\nuuid = "%s"\n\n[packages]\n' "$2" "$3" >"$1/Registry.toml"
}

# new_package FOLDER NAME VERSION, with the rest of its Project.toml on standard input.
new_package() {
    mkdir -p "$1/src"
    { printf 'name = "%s"\nuuid = "%s"\nversion = "%s"\n' "$2" "$(uuid_of "$2")" "$3" && cat; } >"$1/Project.toml"
    echo "module $2 end" >"$1/src/$2.jl"
}

# register REGISTRY FOLDER: publishes a package, and records it in the registry.
register() {
    local project=$2/Project.toml name version section
    name=$(sed -n 's/^name = "\(.*\)"/\1/p' "$project") version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$project")
    publish "$2" package "$(uuid_of "$name")"
    if [ ! -d "$1/$name" ]; then
        mkdir "$1/$name"
        echo "$(uuid_of "$name") = { name = \"$name\", path = \"$name\" }" >>"$1/Registry.toml"
        head -n 2 "$project" >"$1/$name/Package.toml"
    fi
    printf '["%s"]\ngit-tree-sha1 = "%s"\n' "$version" "$hash" >>"$1/$name/Versions.toml"
    for section in Deps WeakDeps; do
        echo "[\"${version%+*}\"]" >>"$1/$name/$section.toml"
        sed -n "/^\[${section,,}\]/,/^\[/{/=/p}" "$project" >>"$1/$name/$section.toml"
    done
}

# offer FOLDER UUID: publishes a registry as its newest state.
offer() {
    publish "$1" registry "$2"
    touch "$SITE/registries"
    sed -i "/$2/d" "$SITE/registries"
    echo "/registry/$2/$hash" >>"$SITE/registries"
}

forget_requests() { truncate -s 0 "$WORK"/*.log; }
# requested NAME COUNT TEXT: that many lines of a server's log hold the text.
requested() { check "$1.log should hold $2 of: $3" test "$(grep -cF -- "$3" "$WORK/$1.log")" = "$2"; }
# state_of FOLDER: the names and contents of its files.
state_of() { find "$1" -type f -exec sha1sum {} + | sort; }
# traced COMMAND...: records its sockets and opened files in $WORK/trace. LeakSanitizer cannot run under strace.
traced() { ASAN_OPTIONS=detect_leaks=0 strace -f -o "$WORK/trace" -e trace=socket,connect,openat "$@"; }
stays_offline() {
    check "should be traced" grep -q openat "$WORK/trace"
    check "should open no socket, and not load libcurl" fails grep -qE 'socket\(|connect\(|libcurl' "$WORK/trace"
}
