#!/usr/bin/env bash
# make install and make dist give trees that work wherever they are put.
# shellcheck source=gpu/lib.sh disable=SC2016
. "$(dirname "$0")/gpu/lib.sh"

make_built() { env -u MAKEFLAGS make -C "$ROOT" --old-file=all BUILD="$BUILD" "$@"; }
copy_passes() {
    run "$1" "$2" smoke --format json --kernel copy
    all_results pass
}

run "make install" make_built install DESTDIR="$WORK/a stage" PREFIX=/opt/tools
exits 0
for page in "$ROOT"/man/*.[15]; do
    check "should install $page" test -f "a stage/opt/tools/share/man/man${page##*.}/${page##*/}"
done
run "the worker's libraries" ldd "a stage/opt/tools/libexec/gpucompat/gpucompat-worker"
if sanitized; then
    skip "a sanitized build is not for packing"
    finish
fi
check "should be glibc's alone" fails grep -vE 'linux-vdso|ld-linux|lib(c|dl)\.so' "$OUT"
machine_with cuda
copy_passes "the installed program finds its worker" "a stage/opt/tools/bin/gpucompat"

needs "patchelf or libedit" "$ROOT/scripts/need" dist || finish
run "make dist" make_built dist DIST_FOLDER="$WORK"
exits 0
mkdir "moved here" && tar -xzf gpucompat-*.tar.gz -C "moved here" --strip-components=1
ln -s "moved here/bin/gpucompat" link
copy_passes "the unpacked program, through a link" ./link
run "its libraries" ldd "$WORK/moved here"/{bin/gpucompat,lib/gpucompat/{libarchive.so.13,libedit.so.2}}
prints "moved here/bin/../lib/gpucompat/libyaml"
check "should be glibc's or its own" fails grep -vE 'moved here|linux-vdso|ld-linux|lib(c|m|dl|pthread|rt|resolv)\.so' "$OUT"
finish
