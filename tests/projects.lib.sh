# For tests of Julia projects and registries. Gives tests/lib.sh, and a short way to write both.
# shellcheck shell=bash disable=SC2034
# shellcheck source=lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
mkdir "$HOME"
TREE=1111111111111111111111111111111111111111

# spelled_uuid NAME: sets $uuid to a made-up one that spells the name, or to a standard library's own.
spelled_uuid() {
    local hex='' i
    for ((i = 0; i < 16; i++)); do printf -v hex '%s%02x' "$hex" "'${1:i:1}"; done
    case $1 in
    SHA) uuid=ea8e919c-243c-51af-8825-aaa63cd721ce ;;
    Statistics) uuid=10745b16-79ce-11e8-11f9-7d13ad32a3b2 ;;
    *) uuid=${hex:0:8}-${hex:8:4}-${hex:12:4}-${hex:16:4}-${hex:20} ;;
    esac
}

# put FILE LINE...: appends the lines. @Name stands for that package's UUID in quotes, and +Name for Name = @Name.
put() {
    local file=$1 line uuid
    shift
    [[ $file != */* || -d ${file%/*} ]] || mkdir -p "${file%/*}"
    for line; do
        [[ $line != +* ]] || line="${line#+} = @${line#+}"
        while [[ $line =~ @([A-Z][A-Za-z0-9_]*) ]]; do
            spelled_uuid "${BASH_REMATCH[1]}"
            line=${line/"${BASH_REMATCH[0]}"/\"$uuid\"}
        done
        printf '%s\n' "$line"
    done >>"$file"
}

# registry FOLDER: starts a registry that is named after its folder, and makes it $REGISTRY.
registry() {
    REGISTRY=$1
    put "$1/Registry.toml" "name = \"${1##*/}\"" "uuid = @${1##*/}" '[packages]'
}

# package NAME VERSION...: registers them in $REGISTRY. A version that ends in ! is yanked.
package() {
    local name=$1 version
    shift
    put "$REGISTRY/Registry.toml" "@$name = { name = \"$name\", path = \"$name\" }"
    put "$REGISTRY/$name/Package.toml" "name = \"$name\"" "uuid = @$name"
    for version; do
        put "$REGISTRY/$name/Versions.toml" "[\"${version%!}\"]" "git-tree-sha1 = \"$TREE\""
        [[ $version != *! ]] || put "$REGISTRY/$name/Versions.toml" 'yanked = true'
    done
}

# The registry Main, with A 1.0.0 and 2.0.0, and B 1.0.0, which needs A 2.
registry_where_b_needs_a2() {
    registry Main
    package A 1.0.0 2.0.0
    package B 1.0.0
    put Main/B/Deps.toml '[1]' +A
    put Main/B/Compat.toml '[1]' 'A = "2"'
}

# project TITLE LINE...: starts a case, whose project is p/Project.toml.
project() {
    about=$1 options=()
    shift
    rm -rf p
    put p/Project.toml "$@"
}

# lock MANIFEST NAME VERSION [LINE...]: adds an entry of format 2.
lock() {
    [ -f "$1" ] || put "$1" 'manifest_format = "2.0"'
    put "$1" "[[deps.$2]]" "uuid = @$2" "version = \"$3\"" "${@:4}"
}

# checkout FOLDER NAME VERSION [LINE...]
checkout() { put "$1/Project.toml" "name = \"$2\"" "uuid = @$2" "version = \"$3\"" "${@:4}"; }

# gives "NAME=VERSION ...": the JSON result has just these, apart from standard libraries and the project.
gives() {
    # shellcheck disable=SC2016 # $wanted is jq's
    json --arg wanted "$1" '.status == "resolved" and $wanted == ([.packages[] |
        select(.origin != "stdlib" and .origin != "project") | "\(.name)=\(.version)"] | sort | join(" "))'
}
conflicts() { exits 1; }
refuses() { exits 2 && complains "$1"; }
warns() { exits 0 && prints "$1"; }

# on "JULIA..." CHECK...: resolves the case, with $options, for each Julia, and applies the check.
on() {
    local julia
    for julia in $1; do
        run "$about, Julia $julia" "$GPUCOMPAT" resolve --project p --registry "$REGISTRY" --machine none \
            --julia "$julia" --format json "${options[@]}"
        "${@:2}"
    done
}

# pack FOLDER ARCHIVE: compressed as the archive's name says.
pack() { (cd "$1" && tar -ca --sort=name -f "$WORK/$2" -- *); }

# unprivileged COMMAND...: runs it so that file modes bind, also for root.
unprivileged() {
    if [ "$(id -u)" = 0 ]; then setpriv --bounding-set=-dac_override,-dac_read_search "$@"; else "$@"; fi
}
