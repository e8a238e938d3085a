#!/usr/bin/env bash
# Debian's OpenCL applications on its PoCL, under cldoctor check and cldoctor trace.
source tests/check.sh
export LD_LIBRARY_PATH=$PWD/tests/linux HOME=$TEST_TMPDIR OPENCL_LAYER_PATH=$TEST_TMPDIR/none
export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd OCL_ICD_SETTINGS=
mkdir "$TEST_TMPDIR/bin"
cp tests/linux/{cldoctor,libswitchyard_{check,trace}.so} "$TEST_TMPDIR/bin"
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

check ffmpeg_blurs
check ffmpeg_releases_null
check hashcat_finds_a_word
check clpeak_measures
check clblast_passes xaxpy
check clblast_passes xgemv
check each_rank_has_its_own_trace
finish
