#!/usr/bin/env bash
# Holds the man pages and the documents to the program.
. "$(dirname "$0")/lib.sh"
page=$ROOT/man/gpucompat.1

# items SECTION MACRO: the first word of each item of that kind in a section of the man page.
items() { sed -n "/^\.Sh $1/,/^\.Sh /s/^\.It $2 \([^ ]*\).*/\1/p" "$page" | sort -u; }

commands=$("$GPUCOMPAT" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p' | sort -u)
run 'the commands in the man page' diff <(echo "$commands") <(items COMMANDS Cm)
exits 0
check 'should include resolve' grep -qx resolve <<<"$commands"

options=$(for command in $commands; do "$GPUCOMPAT" help "$command"; done | sed -n 's/^  -\(-[a-z-]*\).*/\1/p' | sort -u)
run 'the options in the man page' diff <(echo "$options") <(items OPTIONS Fl)
exits 0

title='the variables in the man page'
while read -r variable; do
    check "should include $variable" grep -q "Ev .*$variable" "$page"
done < <(grep -rhoE '"GPUCOMPAT_[A-Z_]+"' "$ROOT/src" | tr -d '"' | sort -u)

for document in "$ROOT"/*.md "$ROOT"/docs/*.md; do
    title=${document#"$ROOT"/}
    while read -r link; do
        check "should link to a file: $link" test -e "$(dirname "$document")/$link"
    done < <(grep -oE '\]\([^):#]+' "$document" | cut -c3-)
    [[ $title != docs/* ]] || check 'should be in the README' grep -qF "($title)" "$ROOT/README.md"
done

if needs mandoc command -v mandoc; then
    run 'mandoc' mandoc -Tlint "$ROOT"/man/*.[15]
    exits 0
fi
finish
