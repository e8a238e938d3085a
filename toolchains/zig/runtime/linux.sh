# shellcheck shell=bash disable=SC2154
# For build_runtime.sh: a sysroot for clang. Linker scripts give zig's files the names that clang
# asks for.
parts=$runtime/parts lib=$runtime/lib

leave_out_stack_protector
compare_types_by_name
collect "$parts" -dynamic -pie -lc++ -fsanitize=undefined
collect "$parts" -dynamic -no-pie
mkdir "$lib"
mv "$parts"/*crt1.o "$lib"

# A leading = stands for the sysroot.
c_library='=/parts/libc.so'
if [[ $target == *-gnu* ]]; then
  # libc goes first. An old glibc also has open, errno and more in libpthread, and each extra library that a
  # program needs slows its start-up.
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
