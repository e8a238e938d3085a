# shellcheck shell=bash disable=SC2154
# For build_runtime.sh: makes a sysroot for clang. The libraries have MinGW's names, because lld recognises
# those names and does not export such a library's symbols from a DLL.
lib=$runtime/lib

# Abseil calls dbghelp and bcrypt. Its BUILD files link them only for certain compiler names, and ours is not
# one of them.
collect parts -lc++ -fsanitize=undefined -ldbghelp -lbcrypt
collect dll -shared
collect unicode -municode
cp "$own_source" stack_guard.c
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

# Links often name these files, so each exists as an empty archive. Their usual contents are in the libraries
# above.
for name in crt{begin,end}.o lib{atomic,c,c++abi,gcc_eh,gcc_s,m,pthread,ssp,ssp_nonshared,supc++,ucrt,unwind}.a \
  lib{delayimp,dloadhelper,mingwex,mingwthrd,moldname,msvcrt-os,winpthread}.a \
  lib{adsiid,amstrmid,bits,dmoguids,dxerr8,dxerr9,dxguid,ksguid,largeint,mfuuid,portabledeviceguids}.a \
  lib{strmiids,uuid,wbemuuid,wiaguid,wmcodecdspuuid}.a; do
  echo '!<arch>' >"$lib/$name"
done
