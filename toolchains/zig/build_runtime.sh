#!/usr/bin/env bash
# build_runtime.sh ZIG TARGET FOLDER SYSTEM_SCRIPT [FILE]: puts the target's runtimes in FOLDER.
#
# zig has no command for this. It builds a runtime into its cache when a link needs one, and can print that
# link's command. So this script links some empty programs, and keeps the files that the links used.
# SYSTEM_SCRIPT is one of the scripts in runtime/. It does those links for one system, with the functions
# below.
set -euo pipefail

zig=$PWD/$1 target=$2 system_script=$PWD/$4
# shellcheck disable=SC2034  # SYSTEM_SCRIPT uses these.
runtime=$PWD/$3 own_source=$PWD/${5-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Source paths end up in the runtime's messages, so they must not depend on where zig is.
sources=${zig%/bin/zig}/lib/zig
mkdir lib
ln -s "$sources"/* lib

# zig's support library has its own stack protector, whose canary is the same in every process. The linker
# would prefer that protector to the C library's in any program that needs another part of the support
# library.
leave_out_stack_protector() {
  rm lib/compiler_rt
  mkdir lib/compiler_rt
  ln -s "$sources"/compiler_rt/* lib/compiler_rt
  rm lib/compiler_rt/ssp.zig
  touch lib/compiler_rt/ssp.zig
}

# Each shared library has its own copy of the C++ runtime, and so of types such as std::exception.
# In ELF the runtime compares types by address, and a program could not catch a library's
# exception. So it is made to compare names, except those of types in an unnamed namespace.
compare_types_by_name() {
  rm lib/libcxxabi
  cp -RL --no-preserve=mode "$sources/libcxxabi" lib
  cat - "$sources/libcxxabi/src/private_typeinfo.cpp" >lib/libcxxabi/src/private_typeinfo.cpp <<'END'
#define _LIBCPP_TYPEINFO_COMPARISON_IMPLEMENTATION 2
static int CompareTypeNames(const char* first, const char* second) {
  const int order = __builtin_strcmp(first, second);
  return order == 0 && __builtin_strstr(first, "_GLOBAL__N") ? first != second : order;
}
#define __builtin_strcmp CompareTypeNames
END
}

export ZIG_LIB_DIR=lib ZIG_GLOBAL_CACHE_DIR=cache ZIG_LOCAL_CACHE_DIR=cache ZIG_VERBOSE_LINK=1

echo 'int main(void) { return 0; } int wmain(void) { return 0; }' >empty.c
env -u ZIG_VERBOSE_LINK "$zig" cc -target "$target" -O2 -c empty.c -o empty.o

# collect FOLDER FLAG...: links with those flags, and copies what the link took from the cache.
collect() {
  local folder=$1 line words word
  shift
  "$zig" cc -target "$target" -O2 -s "$@" empty.o -o empty.out 2>log || { cat log >&2 && exit 1; }
  mkdir -p "$folder"
  while read -r line; do
    [[ $line == *empty.out* ]] || continue
    read -ra words <<<"$line"
    for word in "${words[@]}"; do
      if [[ $word == cache/* ]]; then cp "$word" "$folder"; fi
    done
  done <log
}

# merge ARCHIVE PART...: a symbol that several parts define comes from the first.
merge() { "$zig" ar qcsLD "$@"; }

# shellcheck source=/dev/null
source "$system_script"
