#!/bin/sh
# system_import_library.sh ZIG_FOLDER MACHINE NAME OUTPUT: makes the import library of one of
# Windows's own DLLs from zig's list of its exports. It makes nothing if there is no such list.
set -e
zig=$1/bin/zig lists=$1/lib/zig/libc/mingw name=$3 output=$4

case $2 in
  x86) folder=lib32 target=i686 machine=i386 ;;
  x64) folder=lib64 target=x86_64 machine=i386:x86-64 ;;
  arm64) folder=libarm64 target=aarch64 machine=arm64 ;;
esac

# Some lists serve every processor, yet have names such as htons@4, which only 32-bit x86 uses.
without_stdcall_sizes() {
  while read -r line; do
    case $line in *[!A-Za-z0-9_]*@* | *@*[!0-9]*) ;; *) line=${line%@*} ;; esac
    printf '%s\n' "$line"
  done
}

for list in "$lists/$folder/$name.def" "$lists/lib-common/$name.def" "$lists/lib-common/$name.def.in"; do
  [ -f "$list" ] || continue
  "$zig" clang --no-default-config "--target=$target-windows-gnu" -nostdinc -w -E -P -xc \
    "-I$lists/def-include" "$list" -o "$output.i"
  filter=without_stdcall_sizes
  [ "$machine" != i386 ] || filter='cat'
  "$filter" <"$output.i" >"$output.def"
  # -k makes each decorated stdcall symbol import the plain name.
  "$zig" dlltool -m "$machine" -k -d "$output.def" -l "$output"
  break
done
