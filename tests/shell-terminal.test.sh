#!/usr/bin/env bash
# The shell on a terminal: the manual's transcript in tmux, and the keys through a pty.
# shellcheck source=gpu/lib.sh
. "$(dirname "$0")/gpu/lib.sh"
export TERM=xterm NO_COLOR=1 LC_ALL=C.UTF-8
unset COLUMNS

manual() { code_blocks console "$ROOT/docs/shell.md"; }
in_tmux() { tmux -u -f /dev/null -S "$WORK/tmux" "$@"; }
screen() { in_tmux capture-pane -p | grep .; }

# await_prompt COUNT: until the screen has that many prompts, and ends in an empty one.
await_prompt() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        [ "$(screen | grep -c '^gpucompat>')" = "$1" ] && [ "$(screen | tail -n 1)" = 'gpucompat>' ] && return
        sleep 0.05
    done
    return 1
}

# Types the manual's commands, and prints the screen without its last prompt.
follow_manual() {
    local command count=1
    in_tmux new-session -d -x 100 -y 200 -c "$WORK/newcomer" "PATH=${BUILD@Q}:\$PATH $(manual | sed -n 's/^\$ //p')"
    while await_prompt $((count++)) && read -r command; do
        in_tmux send-keys "$command" Enter
    done < <(manual | sed -n 's/^gpucompat> //p')
    screen | sed '$d'
    in_tmux kill-server
}

if needs tmux command -v tmux; then
    cp -r "$ROOT/examples/ak-amdgpu" newcomer
    run "the manual's transcript" follow_manual
    check "should be what the screen shows" diff <(manual | sed 1d) "$OUT"
    check "should take at most four commands" test "$(grep -c '^gpucompat> ' "$OUT")" -le 4
    run "the saved project" "$GPUCOMPAT" resolve newcomer --registry juliagpu-abridged --machine none
    exits 0
fi

cp -r "$ROOT/examples/two-backends" project
# typing TITLE [OPTION...]: follows the script on standard input; tests/shell/terminal.c describes it.
typing() {
    run "$1" "$BUILD/tests/shell/terminal" "$GPUCOMPAT" shell project --registry juliagpu-abridged --julia 1.10.4 \
        --machine none "${@:2}"
}

typing "completion" <<'END'
prompt
send vers\tImpl\t\r
expect ImplicitGlobalGrid:
prompt
send pin AMD\t@1.0.\t
expect 1.0.4  1.0.5
prompt
send 4\r
expect AMDGPU 1.0.5 → 1.0.4
prompt
send wh\t\t
expect why   why-not
prompt
send \x15compat CUDA 4\t\r
expect CUDA "4.4.1"
prompt
send dev proj\t\r
expect not a package
prompt
send prefer o\t\r
expect The same conflict remains.
prompt
send quit\r
prompt
send quit\r
END
exits 1

typing "history" <<'END'
prompt
send why LLVM\r
prompt
send help undo\r
prompt
send \x1b[A\x1b[A\r
expect LLVM 9.1.3
prompt
send \x12und\r
expect take back the last edit
prompt
send \x04
END
exits 0

typing "Ctrl-C drops the line" <<'END'
prompt
send rm CUDA\x03
expect rm CUDA^C
prompt
send \x03
expect ^C
prompt
send diff\r
expect No file would change.
prompt
send \x04
END
exits 0

typing "Ctrl-D asks about unsaved edits, each time anew" <<'END'
prompt
send rm CUDA\r
prompt
send \x04
expect Leave without saving
prompt
send tree\r
prompt
send \x04
expect Leave without saving
prompt
send \x04
expect The edits were not saved.
END
exits 0
check "should leave the project alone" diff -r "$ROOT/examples/two-backends" project

# The stand-in driver never answers, and names the process that it holds up.
machine_with cuda
export STAND_IN_AT_INIT=hang
for command in smoke "machine here"; do
    rm -f "$STAND_IN_STATE"/*
    typing "Ctrl-C ends a running $command" <<END
prompt
send rm CUDA\r
prompt
send $command\r
exists $STAND_IN_STATE/hung-*
send \x03
expect cancelled; nothing has changed
prompt
send undo\r
expect + CUDA 5.5.2
prompt
send add ImplicitGlobalGrid\r
expect The project does not resolve.
prompt
send \x04
prompt
send \x04
END
    exits 1
    hung=("$STAND_IN_STATE"/hung-*)
    check "should leave no worker behind" test ! -e "/proc/${hung[0]##*-}"
done
finish
