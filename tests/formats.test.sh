#!/usr/bin/env bash
# JSON against its schema, and JUnit, GitHub annotations and Markdown as their readers see them.
# shellcheck source=gpu/lib.sh disable=SC2016 # the $ in jq programs and hostile names are meant
. "$(dirname "$0")/gpu/lib.sh"
cp -r "$ROOT/examples"/* .
abridged=(--registry juliagpu-abridged --julia 1.10.4)
plain=("${abridged[@]}" --machine none)
machine_with cuda

mkdir native reports
printf 'requires: {kokkos: "4"}\nbackends: [rocm]\nsources: [solver.cpp]\n' >native/gpucompat.yaml
echo '#include <rocsparse.h>' >native/solver.cpp
sed 's/, 1.1.0\]/]/; /"1.1.0": {Acc/d' "$ROOT/registry-snapshots/juliagpu-abridged.yaml" >earlier.yaml

# Every format's special characters, in a path and in a machine's name.
hostile=$'a,b: <i>&amp;"*x*"|[y](z) `c` %0A ]]> @user ##[error]\e[2J\xff\n::error::injected'
cp -r ak-amdgpu "$hostile"
printf 'name: "<b>m</b>|*n*\\n::error::injected ##[error]\\uFFFF"\ndevices: []\n' >hostile.yaml

# keep_report STATUS COMMAND...: keeps the JSON for validation.
keep_report() {
    run "${*:2}" "$GPUCOMPAT" "${@:2}" --format json
    json --arg status "$1" '.status == $status'
    cp "$OUT" "reports/$((++reports)).json"
}
reports=0
keep_report resolved resolve two-backends "${abridged[@]}"
keep_report resolved resolve two-backends "${abridged[@]}" --machine machines
keep_report unsatisfiable resolve ak-amdgpu "${plain[@]}"
keep_report unsatisfiable resolve native --machine machines
keep_report incompatible resolve native --machine machines/mi250x-rocm-6.0.yaml
keep_report unsatisfiable resolve "$hostile" "${abridged[@]}" --machine hostile.yaml
keep_report error resolve nowhere
keep_report incompatible check ak-amdgpu-held-back "${plain[@]}" --fail-on held-back
STAND_IN_AT_LAUNCH=wrong keep_report device-failed check two-backends "${abridged[@]}"
keep_report unsatisfiable fix ak-amdgpu --dry-run "${plain[@]}"
keep_report resolved why LLVM --project two-backends "${plain[@]}"
keep_report resolved why-not AMDGPU@1.0.4 --project two-backends "${plain[@]}"
keep_report resolved tree two-backends "${plain[@]}"
keep_report resolved diff --add AMDGPU --from earlier.yaml "${plain[@]}"
keep_report unsatisfiable matrix --add ImplicitGlobalGrid "${abridged[@]}" --julia 1.9.3 --machine machines
keep_report probed probe
keep_report passed smoke
keep_report incompatible scan native --assume rocm@6.0
mkdir -p "$HOME/.julia/registries/Own"
printf 'name = "Own"\nuuid = "00000000-0000-4000-8000-000000000001"\n[packages]\n' >"$HOME/.julia/registries/Own/Registry.toml"
keep_report resolved registry list
json '.registries | length == 1'

if needs jsonschema jsonschema --version; then
    # Users' validators must allow later keys. Ours must not, or the schema would fall behind.
    jq 'walk(if type == "object" and has("properties") then .additionalProperties = false else . end)' \
        "$ROOT/docs/report.schema.json" >closed.json
    instances=(reports/*)
    run "every report against the schema" jsonschema "${instances[@]/#/--instance=}" closed.json
    exits 0
    jq '.packages[0].origin = "elsewhere"' reports/1.json >wrong.json
    run "a wrong report against the schema" jsonschema --instance=wrong.json "$ROOT/docs/report.schema.json"
    exits 1
fi

# as FORMAT STATUS COMMAND...
as() {
    run "$1: ${*:3}" "$GPUCOMPAT" "${@:3}" --format "$1"
    exits "$2"
    check "should be UTF-8 without control characters" fails env LC_ALL=C.UTF-8 grep -qavx '[^[:cntrl:]]*' "$OUT"
}

xml() { check "XML should satisfy: $1" test "$(xmllint --xpath "boolean($1)" "$OUT")" = true; }
junit() {
    as junit "$@"
    xml '//testsuite[@tests = count(testcase) and @failures = count(*/failure) and @errors = count(*/error)
        and @skipped = count(*/skipped)]'
    xml "boolean(//failure | //error) = ($1 != 0)"
}
if needs xmllint command -v xmllint; then
    junit 0 check two-backends "${abridged[@]}"
    xml '//testcase[@classname = "gpucompat.smoke" and @name = "cuda:0 fp32"]'
    STAND_IN_AT_LAUNCH=wrong junit 3 check two-backends "${abridged[@]}"
    xml '//testcase[@name = "cuda:0 fp32"]/failure'
    STAND_IN_AT_LAUNCH=wrong junit 0 resolve --add Adapt "${abridged[@]}"
    STAND_IN_AT_OPEN=46 junit 0 check two-backends "${abridged[@]}"
    xml '//skipped'
    junit 1 resolve ak-amdgpu "${plain[@]}"
    xml '//testcase[@file = "ak-amdgpu/dev/AcceleratedKernels/Project.toml" and @line = 4]/failure[contains(., "Fixes")]'
    junit 1 check ak-amdgpu-held-back "${plain[@]}"
    xml '//testcase[@name = "manifest-stale"] and //testcase[@name = "manifest-stale (2)"]'
    junit 2 check nowhere
    junit 1 matrix "$hostile" "${abridged[@]}" --machine hostile.yaml
    xml 'count(//testcase) = 4 and not(//b | //i)'
    xml '//testcase[contains(@name, "<b>m</b>")]/failure[contains(., "<i>&amp;") and contains(., "]]>")]'
fi

# The annotations as JSON, read as GitHub's runner reads them: up to the second "::", split at commas, then unescaped.
annotations() {
    jq -R 'def unescaped: gsub("%0D"; "\r") | gsub("%0A"; "\n") | gsub("%25"; "%");
        capture("^\\s*::(?<command>[a-z-]+) ?(?<properties>.*?)::(?<message>.*)")
        | {command, message: .message | unescaped} + (.properties | split(",") | map(capture("(?<key>[^=]*)=(?<value>.*)")
        | .value |= (gsub("%3A"; ":") | gsub("%2C"; ",") | unescaped)) | from_entries)' "$OUT" | jq -s . >parsed.json
    check "should have no older command in a log line" fails grep -q '^[^:].*##\[' "$OUT"
    cp parsed.json "$OUT"
}
as github 1 check ak-amdgpu-held-back "${plain[@]}" --fail-on held-back
annotations
json 'any(.title == "gpucompat held-back:AMDGPU" and .command == "error" and .line == "4"
    and .file == "ak-amdgpu-held-back/dev/AcceleratedKernels/Project.toml")'
GITHUB_WORKSPACE=$WORK/ak-amdgpu as github 1 resolve "$WORK/ak-amdgpu" "${plain[@]}"
annotations
json '.[0].file == "dev/AcceleratedKernels/Project.toml" and (.[0].message | contains("\nUnsatisfiable"))'
as github 1 check two-backends "${abridged[@]}" --backend rocm
annotations
json '.[0] | .title == "gpucompat amd-gpu" and (has("file") | not)'
as github 1 resolve "$hostile" "${plain[@]}"
annotations
json 'length == 1 and (.[0].file | startswith("a,b: <i>&amp;\"*x*\"|[y](z) `c` %0A ]]>"))'
as github 0 matrix --add Adapt "${abridged[@]}" --machine hostile.yaml --backend cuda
prints "injected"
annotations
json 'length == 0'
echo '[deps' >two-backends/test.toml
as github 2 check two-backends/test.toml "${plain[@]}"
annotations
json '.[0] | .command == "error" and .file == "two-backends/test.toml" and .line == "1"'

markdown() {
    as markdown "$@"
    cp "$OUT" report.md
    cmark-gfm --unsafe --extension table --extension strikethrough report.md >"$OUT"
    check "should have no markup from names" fails grep -qE '<(i|b|em|a|del)[ >]' "$OUT"
}
if needs cmark-gfm command -v cmark-gfm; then
    markdown 0 resolve two-backends "${abridged[@]}"
    prints "<h3>Held back</h3>"
    prints "<td>AMDGPU 1.0.5</td>"
    prints "<h3>Devices</h3>"
    markdown 1 resolve "$hostile" "${abridged[@]}" --machine hostile.yaml
    prints "<h3>Fixes, each re-solved</h3>"
    check "should keep the name as text in the cause" grep -q 'Cause.*&lt;i&gt;&amp;amp;&quot;\*x\*&quot;|\[y\](z) `c`' "$OUT"
    markdown 1 matrix "$hostile" "${abridged[@]}" --machine hostile.yaml
    check "should keep four cells in each of four rows" test "$(grep -c '<td>' "$OUT")" = 16
    prints "<td>&lt;b&gt;m&lt;/b&gt;|*n*"
    omits "@user"
    markdown 2 check "$hostile/nowhere"
    prints "could not run"
fi
finish
