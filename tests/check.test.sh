#!/usr/bin/env bash
# gpucompat check on this machine's GPUs, which are stand-ins. The rest of check is in tests/cases/check.
# shellcheck source=gpu/lib.sh disable=SC2016 # the $ in jq programs are jq's
. "$(dirname "$0")/gpu/lib.sh"

mkdir gpu
printf '[deps]\nCUDA = "052768ef-5323-5732-b1bb-66c8b64840ba"\n' >gpu/Project.toml
# on_gpu TITLE COMMAND [OPTION...]
on_gpu() { run "$2: $1" "$GPUCOMPAT" "$2" gpu --registry juliagpu-abridged --julia 1.10.4 --format json "${@:3}"; }
reports() { json --arg id "$1" 'any(.findings[]; .id == $id)'; }

for command in check resolve; do
    new_machine
    on_gpu "no GPU" $command
    exits 0
    on_gpu "no GPU, but one is needed" $command --backend cuda
    exits 1
    prints "no usable nvidia-gpu"

    machine_with cuda 2
    on_gpu "healthy GPUs" $command --backend cuda
    exits 0
    all_results pass
    STAND_IN_AT_LAUNCH=wrong STAND_IN_DEVICE=1 on_gpu "a wrong result" $command
    exits 3
    json '[.smoke[] | select(.result == "fail").device] | unique == ["cuda:1"]'
    STAND_IN_AT_LAUNCH=wrong STAND_IN_DEVICE=1 on_gpu "a wrong result, as text" $command --format text
    check "should name the device in its first line" grep -q '^A device failed: .*cuda:1' <(head -n 1 "$OUT")
    STAND_IN_AT_LAUNCH=wrong on_gpu "no kernels" $command --no-smoke
    exits 0
    STAND_IN_AT_INIT=803 on_gpu "a broken driver" $command
    exits 3
    STAND_IN_AT_INIT=803 on_gpu "a broken driver that is needed" $command --backend cuda
    exits 1
    reports driver-mismatch
    STAND_IN_AT_OPEN=46 on_gpu "busy GPUs that are needed" $command --backend cuda
    exits 1
    reports backend-untested

    machine_with rocm
    STAND_IN_AT_LAUNCH=wrong on_gpu "a failing GPU of another back end" $command
    exits 0
done

machine_with cuda
on_gpu "known defects" check
jq -r '"ignore:", (.findings[] | "  \(.id): not in our code")' "$OUT" >gpu/gpucompat.yaml
STAND_IN_AT_LAUNCH=wrong on_gpu "a failure keeps its status" check --fail-on warning
exits 3
export STAND_IN_AT_OPEN=46
on_gpu "a busy GPU" check
exits 0
on_gpu "a busy GPU, strictly" check --fail-on warning
exits 1
finds device-busy
echo "  device-busy: a shared node" >>gpu/gpucompat.yaml
on_gpu "a busy GPU, accepted" check --fail-on warning
exits 0
finish
