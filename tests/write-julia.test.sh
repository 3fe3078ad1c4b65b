#!/usr/bin/env bash
# Real Julia on the manifests that resolve --write makes. JULIA_1_10 and JULIA_1_12 name the programs.
# shellcheck source=net/lib.sh
. "$(dirname "$0")/net/lib.sh"
# shellcheck source=net/packages.sh
. "$ROOT/tests/net/packages.sh"

# Entries whose printed form, and so the project's hash, is easy to get wrong.
bounds='[compat]
Gpu = "0.2.3, 0.4 - 0.7, <0.0.3, ~1.0, 2 - 1"
Host = "=0.9, 1 - 1.0, >=1.1"
julia = "1.6"'

# make_projects: in the working directory. Each has Host and Gpu to load.
make_projects() {
    new_project plain Host Gpu <<<"Pkg = \"44cfe95a-1eb2-52ea-b672-e2afdf69b78f\"
$bounds"
    new_package package Package 0.1.0 <<<"$(printf '[deps]\n%s\n%s\n[weakdeps]\n%s\n%s\nAbsent = "1"' \
        "$(entry Host)" "$(entry Gpu)" "$(entry Absent)" "$bounds")"
    new_project held Host Gpu Mine </dev/null
    new_checkout held/dev/Mine
    cat >held/Manifest.toml <<EOF
manifest_format = "2.0"
[[deps.Gpu]]
uuid = "$(uuid_of Gpu)"
version = "1.0.0"
pinned = true
[[deps.Mine]]
uuid = "$(uuid_of Mine)"
path = "dev/Mine"
EOF
    new_project workspace Host Gpu <<<"$bounds
[workspace]
projects = [\"test\"]"
    new_checkout workspace/lib/Mine
    new_project workspace/test Gpu Mine <<<'[compat]
Gpu = ">=0.5"
[sources]
Mine = {path = "../lib/Mine"}'
}

# in_julia TITLE SCRIPT ARGUMENT...: runs a script of tests/net, which must not warn.
in_julia() {
    run "Julia $series: $1" "$julia" --startup-file=no "$ROOT/tests/net/$2" "${@:3}"
    exits 0
    check "should not warn" fails grep -qiE 'warn|error' "$ERR"
}

for choice in "${julias[@]}"; do
    series=${choice%% *} julia=${choice#* }
    if [ -z "$julia" ]; then
        absent "Julia $series: set JULIA_${series/./_} to its program"
        continue
    fi
    mkdir "$WORK/$series" && cd "$WORK/$series" || exit 1
    export JULIA_DEPOT_PATH=$PWD/depot: JULIA_PKG_PRECOMPILE_AUTO=0 GPUCOMPAT_CACHE_DIR=$PWD/cache
    write=(env "PATH=${julia%/*}:$PATH" "$GPUCOMPAT" resolve --write --machine none)
    projects=(plain package held workspace)
    make_projects
    for project in "${projects[@]}"; do
        run "Julia $series: writing $project" "${write[@]}" "$project"
        exits 0
        cp "$project/Manifest.toml" "$project.toml"
    done

    in_julia "instantiate, load and resolve" accept.jl "${projects[@]}"
    for project in "${projects[@]}"; do
        prints "$project: current, extension loaded"
        check "Pkg.resolve() should not change $project" diff "$project.toml" "$project/Manifest.toml"
        check "Pkg should write the same bytes for $project" diff "$project.toml" "$project/Fresh.toml"
    done

    rm -r cache plain/Manifest.toml
    run "Julia $series: from the depot and the built-in standard libraries" \
        "$GPUCOMPAT" resolve plain --write --offline --machine none --julia "$("$julia" -v | cut -d' ' -f3)"
    check "should write the same" diff plain.toml plain/Manifest.toml

    git init -q repository && cp -r held/dev/Mine/* repository && git -C repository add . &&
        git -C repository -c user.name=test -c user.email=test@example.invalid commit -qm Mine
    in_julia "tracking a repository" track.jl tracking "$PWD/repository"
    cp tracking/Manifest.toml tracking.toml
    sed -i /^project_hash/d tracking/Manifest.toml
    run "Julia $series: a tracked repository stays" "${write[@]}" tracking
    check "should write what Pkg wrote" diff tracking.toml tracking/Manifest.toml
    [ "$series" != 1.10 ] || continue
    new_project tracking Mine <<<"[sources]
Mine = {url = \"$PWD/repository\", rev = \"other\"}"
    run "Julia $series: another revision in [sources]" "${write[@]}" tracking
    exits 2
    complains "does not record the revision that Mine tracks"
done
finish
