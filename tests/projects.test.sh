#!/usr/bin/env bash
# Pkg's rules for projects, manifests and registries, for each Julia that differs.
# shellcheck source=projects.lib.sh
. "$(dirname "$0")/projects.lib.sh"
ALL='1.6 1.9 1.10 1.11 1.12 1.13'

registry Main
package A 1.0.0 1.1.0 2.0.0
package B 1.0.0 2.0.0
put Main/B/Deps.toml '["1-2"]' +A
put Main/B/Compat.toml '[1]' 'A = "1"' '[2]' 'A = ["1.1", "2"]'
package Weak 1.0.0
put Main/Weak/WeakDeps.toml '[1]' +A
put Main/Weak/WeakCompat.toml '[1]' 'A = "1.0"'
package Both 1.0.0 2.0.0
put Main/Both/Deps.toml '["1-2"]' +A
put Main/Both/Compat.toml '["1-2"]' 'A = "1.0"'
put Main/Both/WeakDeps.toml '["1-2"]' +A
put Main/Both/WeakCompat.toml '[1]' 'A = "1"'
package Inert 1.0.0 2.0.0
put Main/Inert/Deps.toml '[1]' +A
put Main/Inert/Compat.toml '["1-2"]' 'A = "1.0"'
package Star 1.0.0
put Main/Star/Deps.toml '["*"]' +A
package Yank 1.0.0 1.1.0!
package Pre 1.0.0 1.1.0-rc1
package Lib_jll 1.0.0+0 1.0.0+2 1.0.0+10 1.0.0+11!
package Built 1.0.0+0 1.0.0+1
package Modern 1.0.0 2.0.0
put Main/Modern/Compat.toml '[1]' 'julia = "1"' '[2]' 'julia = "1.10-1"'
package Hash 1.0.0 2.0.0
put Main/Hash/Deps.toml '["1-2"]' +SHA
put Main/Hash/Compat.toml '[2]' 'SHA = "5"'
package Statistics 1.11.1
package Back 1.0.0 2.0.0
put Main/Back/Deps.toml '["1-2"]' +Me
put Main/Back/Compat.toml '[1]' 'Me = "1"' '[2]' 'Me = "2"'
package Me 2.0.0
package Lost 1.0.0 2.0.0
put Main/Lost/Deps.toml '[1]' +Nowhere
package Twice 1.0.0
put Main/Twice/Deps.toml '[1]' +A '["0-1"]' +A
me=('name = "Me"' 'uuid = @Me' 'version = "1.0.0"')

# Which files are used
project "JuliaProject.toml comes first" '[deps]' +A
put p/JuliaProject.toml '[deps]' +Yank
on "$ALL" gives Yank=1.0.0

project "the order of manifests" '[deps]' +A
lock p/Manifest.toml A 1.0.0
on "$ALL" gives A=1.0.0
lock p/JuliaManifest.toml A 1.1.0
on "$ALL" gives A=1.1.0
lock p/Manifest-v1.10.toml A 1.0.0
on '1.10.7 1.11' gives A=1.1.0
on 1.10.8 gives A=1.0.0
lock p/JuliaManifest-v1.10.toml A 2.0.0
on 1.10.8 gives A=2.0.0

project "the manifest key" 'manifest = "locks/one.toml"' '[deps]' +A
lock p/Manifest.toml A 1.0.0
lock p/locks/one.toml A 1.1.0
on '1.10 1.12' gives A=1.1.0

project "a manifest of format 1" '[deps]' +B
put p/Manifest.toml '[[A]]' 'uuid = @A' 'version = "1.0.0"' '[[B]]' 'deps = ["A"]' 'uuid = @B' 'version = "1.0.0"'
on '1.6 1.12' gives 'A=1.0.0 B=1.0.0'

# Project.toml
project "a weak dependency is not installed" '[deps]' +Yank '[weakdeps]' +A +Nowhere
on "$ALL" gives Yank=1.0.0

project "a plain environment's weak bound" '[deps]' +B '[weakdeps]' +A '[compat]' 'A = "1"'
on '1.6 1.8' refuses 'p/Project.toml:6: [compat] names A, which is not in [deps] or [extras]; Julia before 1.9'
on '1.9 1.10' gives 'A=2.0.0 B=2.0.0'
on '1.11 1.12 1.13' gives 'A=1.1.0 B=2.0.0'

project "a package's weak bound" "${me[@]}" '[deps]' +B '[weakdeps]' +A '[compat]' 'A = "1"'
on '1.9 1.10 1.12' gives 'A=1.1.0 B=2.0.0'

project "both a dependency and a weak one" "${me[@]}" '[deps]' +A +Yank '[weakdeps]' +A
on 1.8 gives 'A=2.0.0 Yank=1.0.0'
on '1.9 1.10 1.12' gives Yank=1.0.0

project "an extra's bound" '[deps]' +B '[extras]' +A '[compat]' 'A = "1"' '[targets]' 'test = ["A"]'
on "$ALL" gives 'A=2.0.0 B=2.0.0'

project "the project's julia bound" '[deps]' +A '[compat]' 'julia = "~1.5"'
on '1.6 1.9 1.10' warns 'does not enforce it'
on '1.11 1.12 1.13' conflicts

project "a section with a typo" '[deps]' +A '[compats]' 'A = "1"'
on 1.12 warns 'Pkg ignores [compats]; did you mean [compat]?'

project "[sources]" '[deps]' +A '[sources]' 'A = {path = "own"}'
checkout p/own A 7.0.0
on '1.9 1.10' gives A=2.0.0
on '1.11 1.12 1.13' gives A=7.0.0
checkout p/other A 8.0.0
lock p/Manifest.toml A 8.0.0 'path = "other"'
on 1.10 gives A=8.0.0
on 1.12 gives A=7.0.0

project "a workspace" '[deps]' +A '[compat]' 'A = "1, 2"' '[workspace]' 'projects = ["docs"]'
put p/docs/Project.toml '[deps]' +A +Yank '[compat]' 'A = "1"' '[workspace]' 'projects = ["inner"]'
put p/docs/inner/Project.toml '[deps]' +Pre
on '1.10 1.11' gives A=2.0.0
on '1.12 1.13' gives 'A=1.1.0 Pre=1.1.0-rc1 Yank=1.0.0'
lock p/Manifest.toml A 1.0.0
options=(--project p/docs/inner)
on 1.11 gives Pre=1.1.0-rc1
on 1.12 gives 'A=1.0.0 Pre=1.1.0-rc1 Yank=1.0.0'

project "weak bounds in a workspace" '[deps]' +B '[weakdeps]' +A '[compat]' 'A = "1"' '[workspace]' 'projects = ["x"]'
put p/x/Project.toml '[compat]' 'julia = "~1.5"'
on 1.12 gives 'A=2.0.0 B=2.0.0'

# Fixed and pinned packages
project "a cycle through the project" "${me[@]}" '[deps]' +Back
on "$ALL" gives Back=1.0.0

project "a pin" '[deps]' +A +B
lock p/Manifest.toml A 1.0.0 'pinned = true'
options=(--prefer newest)
on "$ALL" gives 'A=1.0.0 B=1.0.0'
put p/Project.toml '[compat]' 'B = "2"'
on '1.10 1.12' conflicts

project "a checkout is read as it is now" '[deps]' +Dev
checkout p/dev Dev 0.2.0 '[deps]' +B '[weakdeps]' +A '[compat]' 'A = "~1.0"' 'julia = "~1.9"'
lock p/Manifest.toml Dev 0.1.0 'path = "dev"'
on '1.9 1.10' gives 'A=1.0.0 B=1.0.0 Dev=0.2.0'
on '1.11 1.12' conflicts

project "bounds on a checkout" '[deps]' +A +B
put p/dev/Project.toml 'name = "A"' 'uuid = @A'
lock p/Manifest.toml A 2.0.0 'path = "dev"'
on '1.10 1.12' conflicts

project "a chain of checkouts" '[deps]' +Dev
lock p/Manifest.toml Dev 1.0.0 'path = "dev"'
checkout p/dev Dev 1.0.0 '[deps]' +Deeper
lock p/dev/Manifest.toml Deeper 3.0.0 'path = "../deeper"'
checkout p/deeper Deeper 3.0.0 '[deps]' +Deepest '[sources]' 'Deepest = {path = "lib"}'
checkout p/deeper/lib Deepest 4.0.0 '[deps]' +Dev +A
on '1.11 1.12' gives 'A=2.0.0 Deeper=3.0.0 Deepest=4.0.0 Dev=1.0.0'

project "a tracked repository" '[deps]' +Dev
lock p/Manifest.toml Dev 1.0.0 'repo-url = "https://example.invalid/Dev"' 'repo-rev = "main"' "git-tree-sha1 = \"$TREE\""
on 1.12 refuses 'Dev tracks a repository and is not installed'
# The folder's name is what Julia's Base.version_slug gives.
checkout "$HOME/.julia/packages/Dev/EjbfC" Dev 1.5.0 '[deps]' +A '[compat]' 'A = "1"'
on '1.6 1.12' gives 'A=1.1.0 Dev=1.5.0'
mv "$HOME"/.julia/packages/Dev/{EjbfC,Ejbf}
on 1.6 gives 'A=1.1.0 Dev=1.5.0'
put p/Project.toml '[sources]' 'Dev = {url = "https://example.invalid/Dev", rev = "next"}'
on 1.12 refuses 'p/Project.toml:4: the manifest does not record the revision that Dev tracks'
sed -i s/next/main/ p/Project.toml
on 1.12 gives 'A=1.1.0 Dev=1.5.0'

# Standard libraries
project "a registered package's bound on a stdlib" '[deps]' +Hash
on '1.9 1.10 1.11 1.12' gives Hash=1.0.0
on 1.13 gives Hash=2.0.0

project "a plain environment's bound on a stdlib" '[deps]' +SHA '[compat]' 'SHA = "5"'
on '1.9 1.10 1.13' warns 'whose Pkg ignores the entry'
on '1.11 1.12' conflicts

project "a package's bound on a stdlib" "${me[@]}" '[deps]' +SHA '[compat]' 'SHA = "5"'
on '1.9 1.10 1.11 1.12' conflicts
on 1.13 warns 'whose Pkg ignores the entry'

project "an upgradable stdlib" '[deps]' +Statistics
on '1.6 1.10' gives ''
on '1.11 1.12' gives Statistics=1.11.1

# Versions
project "builds, prereleases and yanks" '[deps]' +Built +Lib_jll +Pre +Yank
on "$ALL" gives 'Built=1.0.0+1 Lib_jll=1.0.0+10 Pre=1.1.0-rc1 Yank=1.0.0'
lock p/Manifest.toml Built 1.0.0+0
lock p/Manifest.toml Lib_jll 1.0.0+2
lock p/Manifest.toml Yank 1.1.0
on '1.10 1.12' gives 'Built=1.0.0+1 Lib_jll=1.0.0+2 Pre=1.1.0-rc1 Yank=1.0.0'
put p/Manifest.toml 'pinned = true'
on '1.10 1.12' conflicts

project "a registered julia bound" '[deps]' +Modern
on '1.6 1.9' gives Modern=1.0.0
on '1.10.0-DEV 1.10 1.12' gives Modern=2.0.0

# How each Julia reads a registry
project "a registered weak bound" '[deps]' +A +Weak
on 1.8 gives 'A=2.0.0 Weak=1.0.0'
on '1.9 1.10 1.12 1.13' gives 'A=1.0.0 Weak=1.0.0'

project "a weak bound replaces the strong one" '[deps]' +A +Both '[compat]' 'Both = "1"'
on 1.8 gives 'A=1.0.0 Both=1.0.0'
on '1.9 1.10 1.12 1.13' gives 'A=1.1.0 Both=1.0.0'

project "weak without a bound" '[deps]' +A +Both '[compat]' 'Both = "2"'
on '1.9 1.10 1.12' gives 'A=2.0.0 Both=2.0.0'
on 1.13 gives 'A=1.0.0 Both=2.0.0'

project "a bound without its dependency" '[deps]' +A +Inert '[compat]' 'Inert = "2"'
on '1.10 1.12' gives 'A=2.0.0 Inert=2.0.0'
on 1.13 gives 'A=1.0.0 Inert=2.0.0'

project 'a ["*"] table of dependencies' '[deps]' +Star
on '1.10 1.12' gives Star=1.0.0

project "an unknown dependency of an unused version" '[deps]' +Lost
on '1.10 1.12' refuses 'Lost depends on Nowhere'

project "overlapping tables" '[deps]' +Twice
on '1.10 1.12' refuses 'Twice/Deps.toml:4: A is given twice'

registry Other
package B 2.0.0
put Other/B/Deps.toml '[2]' +A
put Other/B/Compat.toml '[2]' 'A = "1.0"'
package Yank 1.1.0
package Pre 3.0.0
REGISTRY=Main
project "two registries" '[deps]' +B +Pre +Yank
options=(--registry Other)
on '1.10 1.12' gives 'A=1.0.0 B=2.0.0 Pre=3.0.0 Yank=1.1.0'
on 1.13 gives 'A=2.0.0 B=2.0.0 Pre=3.0.0 Yank=1.1.0'

put Other/Registry.toml '@Elsewhere = { name = "A", path = "B" }'
project "one name for two packages"
options=(--registry Other --add A)
on 1.12 refuses 'several packages are called A'
spelled_uuid A
options=(--registry Other --add "A=$uuid@1.0")
on 1.12 gives A=1.0.0

# --prefer and --add
project "--prefer" '[deps]' +B
lock p/Manifest.toml A 1.1.0
lock p/Manifest.toml B 1.0.0
on 1.12 gives 'A=1.1.0 B=1.0.0'
options=(--prefer newest) && on 1.12 gives 'A=2.0.0 B=2.0.0'
options=(--prefer oldest) && on 1.12 gives 'A=1.0.0 B=1.0.0'
options=(--add Yank.jl) && on 1.12 gives 'A=1.1.0 B=1.0.0 Yank=1.0.0'
options=(--add B@2) && on 1.12 gives 'A=1.1.0 B=2.0.0'
options=(--add 'A@>1') && on 1.12 gives 'A=2.0.0 B=2.0.0'
options=(--add A@1.0 --add B@2) && on 1.12 conflicts
options=(--add Yonk) && on 1.12 refuses 'no registry has a package called Yonk; did you mean Yank?'
options=(--add A@one) && on 1.12 refuses '--add A@one: "one" is not a version range'

put Own.yaml 'name: Own' 'packages:' '  Top:' '    versions: [1.9, 1.10, 2.0]' '    yanked: [2.0]' \
    '    deps: {"*": {SHA: , julia: ">= 1.10"}, "1.10": {A: "1.0 | 3"}}' '    weakdeps: {"*": {Pre: "< 1.1"}}'
project "a YAML registry beside a Julia one" '[deps]' +Pre
options=(--registry Own.yaml --add Top)
on 1.12 gives 'A=1.0.0 Pre=1.0.0 Top=1.10'
on 1.9 conflicts

code_blocks yaml "$ROOT/docs/registries.md" >ours.yaml
run "the manual's YAML registry" "$GPUCOMPAT" resolve --registry ours.yaml --add Solver --machine none --format json
gives 'Mesh=2.0.0 Solver=0.10.0'
finish
