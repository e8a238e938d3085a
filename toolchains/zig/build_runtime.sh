#!/usr/bin/env bash
# build_runtime.sh ZIG TARGET FOLDER STACK_GUARD_SOURCE: puts the target's runtimes in FOLDER.
#
# zig has no command for this. It builds a runtime into its cache when a link needs one, and can
# print that link's command. So this links some empty programs, and keeps the files that they used.
set -euo pipefail

zig=$PWD/$1 target=$2 runtime=$PWD/$3 stack_guard=$PWD/$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Source paths end up in the runtime's messages, so they must not depend on where zig is.
sources=${zig%/bin/zig}/lib/zig
mkdir lib
ln -s "$sources"/* lib

# zig's support library has a stack protector of its own, with the same canary in every process. It
# would beat the C library's in any program that needs another part of that library.
if [[ $target == *-linux-* ]]; then
  rm lib/compiler_rt
  mkdir lib/compiler_rt
  ln -s "$sources"/compiler_rt/* lib/compiler_rt
  rm lib/compiler_rt/ssp.zig
  touch lib/compiler_rt/ssp.zig
fi

# Each shared library has its own copy of the C++ runtime, and so of types such as std::exception.
# On Linux the runtime compares types by address, and a program could not catch a library's
# exception. So it is made to compare names, except those of types in an unnamed namespace.
if [[ $target == *-linux-* ]]; then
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
fi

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

# A sysroot for clang, with MinGW's names. lld knows these, and exports nothing of theirs from a DLL.
for_windows() {
  local name lib=$runtime/lib
  # Abseil calls into dbghelp and bcrypt, and asks for them only if the compiler has another name.
  collect parts -lc++ -fsanitize=undefined -ldbghelp -lbcrypt
  collect dll -shared
  collect unicode -municode
  cp "$stack_guard" stack_guard.c
  "$zig" cc -target "$target" -O2 -g0 -fno-stack-protector -c stack_guard.c -o stack_guard.o
  mkdir -p "$lib"
  mv parts/crt2.obj "$lib/crt2.o"
  mv unicode/crt2.obj "$lib/crt2u.o"
  mv dll/dllcrt2.obj "$lib/dllcrt2.o"
  merge "$lib/libmingw32.a" stack_guard.o parts/{libmingw32,zigc}.lib
  merge "$lib/libgcc.a" parts/{ubsan_rt,compiler_rt}.lib
  merge "$lib/libmsvcrt.a" parts/{api-ms-win-crt-*,ntdll,dbghelp,bcrypt}.lib
  merge "$lib/libc++.a" parts/{c++abi,c++,unwind}.lib
  cp "$lib"/lib{c++,stdc++}.a
  for name in advapi32 kernel32 shell32 user32; do mv "parts/$name.lib" "$lib/lib$name.a"; done

  # What these hold elsewhere is in the libraries above.
  for name in crt{begin,end}.o lib{atomic,c,c++abi,gcc_eh,gcc_s,m,pthread,ssp,ssp_nonshared,supc++,ucrt,unwind}.a \
    lib{delayimp,dloadhelper,mingwex,mingwthrd,moldname,msvcrt-os,winpthread}.a \
    lib{adsiid,amstrmid,bits,dmoguids,dxerr8,dxerr9,dxguid,ksguid,largeint,mfuuid,portabledeviceguids}.a \
    lib{strmiids,uuid,wbemuuid,wiaguid,wmcodecdspuuid}.a; do
    echo '!<arch>' >"$lib/$name"
  done
}

# A sysroot for clang. Linker scripts give zig's files the names that clang asks for.
for_linux() {
  local name parts=$runtime/parts lib=$runtime/lib
  collect "$parts" -dynamic -pie -lc++ -fsanitize=undefined
  collect "$parts" -dynamic -no-pie
  mkdir "$lib"
  mv "$parts"/*crt1.o "$lib"

  # A leading = stands for the sysroot.
  local c_library='=/parts/libc.so'
  if [[ $target == *-gnu* ]]; then
    # libc goes first: old glibc has open, errno and more in libpthread too, and each library
    # that a program needs costs its start-up.
    c_library='=/parts/libc.so.6 AS_NEEDED('
    for name in "$parts"/lib{m,pthread,dl,rt,ld,util,resolv}.so.*; do c_library+=" =/parts/${name##*/}"; done
    c_library+=' ) =/parts/libc_nonshared.a'
  fi
  echo "INPUT($c_library =/parts/libubsan_rt.a =/parts/libcompiler_rt.a)" >"$lib/libc.so"
  for name in libc++.a libstdc++.a; do
    echo 'INPUT(=/parts/libc++abi.a =/parts/libc++.a =/parts/libunwind.a)' >"$lib/$name"
  done
  for name in crt{i,n,begin,beginS,end,endS}.o \
    lib{atomic,c++abi,dl,gcc,gcc_eh,gcc_s,m,pthread,resolv,rt,supc++,unwind,util}.a; do
    echo '/* Nothing is needed beyond libc.so and libc++.a. */' >"$lib/$name"
  done
}

if [[ $target == *-windows-* ]]; then for_windows; else for_linux; fi
