#!/usr/bin/env bash
# The completion scripts, each in its own shell. bash and zsh are typed at through a terminal.
# shellcheck disable=SC2317 # run calls the functions
# shellcheck source=projects.lib.sh
. "$(dirname "$0")/projects.lib.sh"
scripts=$BUILD/completions
mkdir functions && cp "$scripts/gpucompat.zsh" functions/_gpucompat
touch node-7.yaml

# What is typed before a Tab, and the word that it must become.
cases=(
    'reso|resolve'
    'why-n|why-not'
    '--vers|--version'
    'resolve --regi|--registry'
    'resolve --prefer old|oldest'
    'resolve --prefer=old|--prefer=oldest'
    'probe --format y|yaml'
    'resolve --format y|y'
    'matrix --backend me|metal'
    'check --machine non|none'
    'check --machine nod|node-7.yaml'
    'check --offline nod|node-7.yaml'
    'check --julia nod|nod'
    'why nod|nod'
    'fix --dry|--dry-run'
    'tree --dry|--dry'
    'registry upd|update'
    'help smo|smoke'
)

# type_at SHELL SETUP: types each case, Tab and Enter. gpucompat is a function that records its last argument.
type_at() {
    {
        echo "$2"
        # shellcheck disable=SC2016 # for the inner shell
        echo 'gpucompat() { for last; do :; done; echo "${last%=}" >>completed; }'
        printf 'gpucompat %s\t\n' "${cases[@]%|*}"
        echo exit
    } >keys
    # shellcheck disable=SC2016 # for the inner shell
    TERM=vt100 timeout 60 zsh -fc 'zmodload zsh/zpty; zpty shell $1
        zpty -w shell "PS1=rea\"\"dy"; zpty -r shell seen "*ready*"
        while IFS= read -r line; do zpty -w shell $line; zpty -r shell seen "*"$'"'\\n'"'"*ready*"; done <keys' - "$1"
    cat completed && rm completed
}

in_bash() { type_at 'bash --norc -i' "source '$scripts/gpucompat.bash'"; }
in_zsh() { type_at 'zsh -fi' "fpath=($WORK/functions \$fpath); autoload compinit; compinit -u -D"; }
in_fish() {
    local typed
    for typed in "${cases[@]%|*}"; do
        # shellcheck disable=SC2016 # for the inner shell
        fish --no-config -c 'function gpucompat; end; source $argv[1]; complete -C "gpucompat $argv[2]"' \
            -- "$scripts/gpucompat.fish" "$typed" | cut -f1 | grep -- "^${typed##* }" || echo "${typed##* }"
    done
}

# completes SHELL PROGRAM: the program is what its test needs.
completes() {
    needs "$2" command -v "$2" || return 0
    run "$1" "in_$1"
    check "should complete each case" diff "$OUT" <(printf '%s\n' "${cases[@]#*|}")
}
completes bash zsh
completes zsh zsh
completes fish fish

run "installing" env -C "$ROOT" scripts/install "$BUILD" "$WORK/prefix"
check "should place bash's" cmp "$scripts/gpucompat.bash" prefix/share/bash-completion/completions/gpucompat
check "should place zsh's" cmp "$scripts/gpucompat.zsh" prefix/share/zsh/site-functions/_gpucompat
check "should place fish's" cmp "$scripts/gpucompat.fish" prefix/share/fish/vendor_completions.d/gpucompat.fish

run "another shell" "$GPUCOMPAT" completions csh
refuses 'there are completions for bash, zsh and fish'
finish
