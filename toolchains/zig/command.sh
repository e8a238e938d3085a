#!/bin/sh
# Installed beside zig as cc, ar and so on. Runs the program inside zig that it is named after.
#
# `zig clang` is plain clang. `zig cc` would drop or change many flags, and needs a cache.
zig=${0%/*}/zig

# Many BUILD files name Windows's libraries in Microsoft's way, which clang would take for a macro.
case $* in *-DEFAULTLIB:*)
  for argument; do
    shift
    case $argument in -DEFAULTLIB:*) name=${argument#*:} && argument=-l${name%.[Ll][Ii][Bb]} ;; esac
    set -- "$@" "$argument"
  done
  ;;
esac

case ${0##*/} in
  ar) exec "$zig" ar "$@" ;;
  cc | c++) exec "$zig" clang "$@" ;;
  cpp) exec "$zig" clang -E "$@" ;;
  ld) exec "$zig" ld.lld "$@" ;;
esac
echo "Switchyard's cross toolchains have no ${0##*/} program." >&2
exit 1
