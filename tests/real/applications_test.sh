#!/usr/bin/env bash
# Debian's OpenCL applications on its PoCL, under cldoctor; MPICH; and the shells' completions.
source tests/check.sh
export LD_LIBRARY_PATH=$PWD/tests/linux HOME=$TEST_TMPDIR OPENCL_LAYER_PATH=$TEST_TMPDIR/none
export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd OCL_ICD_SETTINGS=
# hashcat takes the home folder from the user's account.
export XDG_DATA_HOME=$HOME XDG_CACHE_HOME=$HOME
mkdir "$TEST_TMPDIR/bin"
cp tests/linux/{cldoctor,cldoctor-probe,libswitchyard_{check,trace}.so} "$TEST_TMPDIR/bin"
PATH=$TEST_TMPDIR/bin:$PATH

# same_when_checked RESULT FINDINGS COMMAND...: the parts of its output that match the pattern RESULT
# are the same as unchecked, with and without --bounds.
same_when_checked() {
  local bounds
  "${@:3}" </dev/null >output
  grep -oE "$1" output >unchecked
  for bounds in "" --bounds; do
    cldoctor check $bounds --json=findings.json -- "${@:3}" </dev/null >output || test -n "$2"
    expect_equal "$(grep -oE "$1" output)" "$(<unchecked)"
    expect_equal "$(jq -r '.program_status, (.findings[] | "\(.function) \(.rule)")' findings.json | xargs)" "0${2:+ $2}"
  done
}

# ffmpeg_filter FILTER FINDINGS
ffmpeg_filter() {
  same_when_checked '[0-9a-f]{32}$' "$2" ffmpeg -v error -init_hw_device opencl=cl:0.0 -filter_hw_device cl \
    -f lavfi -i testsrc=size=128x96:duration=0.2 -vf "format=yuv420p,hwupload,$1,hwdownload,format=yuv420p" -f framemd5 -
}

ffmpeg_blurs() { ffmpeg_filter avgblur_opencl=3,unsharp_opencl ""; }

# This filter really does release buffers that it never created.
ffmpeg_releases_null() { ffmpeg_filter sobel_opencl "clReleaseMemObject null-handle"; }

hashcat_finds_a_word() {
  same_when_checked ':abc$' "" hashcat --force --quiet --potfile-disable -D 1 -O -m 0 -a 3 \
    "$(printf abc | md5sum | cut -c 1-32)" '?l?l?l'
}

# Its figures are times, so only their names can be compared.
clpeak_measures() { same_when_checked 'Kernel launch latency|float[0-9]* ' "" clpeak --kernel-latency --global-bandwidth; }

clblast_passes() { same_when_checked '[0-9]+ test\(s\) [a-z]+' "" "clblast_test_$1"; }

each_rank_has_its_own_trace() {
  mpiexec.mpich -n 2 cldoctor trace -o 'r.%q{PMI_RANK}.%p.json' -- clinfo --list
  expect_equal "$(jq -r '.traceEvents[0].args.name' r.0.*.json r.1.*.json | xargs)" "clinfo clinfo"
}

each_rank_has_its_own_device() {
  export POCL_DEVICES='basic pthread' OCL_ICD_DEVICES=cpu:rank OCL_ICD_START=$1 XDG_RUNTIME_DIR=$TEST_TMPDIR
  # On demand, the first job leaves the cache that the second uses.
  for _ in 1 2; do
    OCL_ICD_LOG=info mpiexec.mpich -prepend-rank -n 3 clinfo --list >output 2>log
    expect_equal "$(sed -nE 's/^\[(.)\].*Device #([0-9]+): ([a-z]+).*/\1:\2:\3/p' output | sort | xargs)" \
      "0:0:basic 1:0:pthread 2:0:basic"
  done
  expect_equal "$(sed -n '/it starts on demand/p' log | wc -l)" "$2"
}

hashcat_opens_a_toolkits_loader() {
  mkdir toolkit
  cp /usr/lib/x86_64-linux-gnu/libOpenCL.so.1 toolkit/libOpenCL.so
  LD_LIBRARY_PATH+=:$PWD/toolkit
  cldoctor --quick --json -- hashcat --backend-info >report.json
  eval "$(jq -r '.problems[] | select(.cause == "program_has_own_loader").run' report.json)"
  expect_equal "$(jq -r .program.loader.path report.json)" "$PWD/toolkit/libOpenCL.so"
  expect_equal "$(cldoctor --quick --quiet -- hashcat --backend-info)" "hashcat gets Switchyard, and 1 device."
}

# The shell's own completion of a line, as its user would see it after a tab.
fish_completes() {
  expect_equal "$(fish -c "cldoctor completion fish | source; complete -C '$1'" | cut -f 1 | xargs)" "$2"
}

zsh_completes() {
  cldoctor completion zsh >_cldoctor
  # shellcheck disable=SC2016
  expect_in "$(zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
    zpty -w shell "fpath=($PWD \$fpath); autoload compinit; compinit -u -D; cldoctor() { echo got: \$@ :end }"
    zpty -w shell "$1"$'"'\\t'"'; zpty -w shell exit; zpty -r shell' zsh "$1")" "got: $2 :end"
}

check each_rank_has_its_own_device eager 0
check each_rank_has_its_own_device on-demand 3
check hashcat_opens_a_toolkits_loader
check fish_completes 'cldoctor d' 'devices disable'
check fish_completes 'cldoctor check --b' --bounds
check fish_completes 'cldoctor trace --b' ''
check zsh_completes 'cldoctor dev' devices
check zsh_completes 'cldoctor check --b' 'check --bounds'
check zsh_completes 'cldoctor check --ignore=lea' 'check --ignore=leak'
check ffmpeg_blurs
check ffmpeg_releases_null
check hashcat_finds_a_word
check clpeak_measures
check clblast_passes xaxpy
check clblast_passes xgemv
check each_rank_has_its_own_trace
finish
