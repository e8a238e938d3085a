#!/usr/bin/env bash
# bench.sh PARTS_FOLDER [PEER...]: measures Switchyard beside other loaders, as a Markdown table.
# BENCH_PLATFORM is the name of the platform that runs a kernel, and BENCH_SELECT a pattern for its
# driver. Both are PoCL's by default.
set -euo pipefail
export LC_ALL=C
source tests/bench/callgrind.sh
source tests/bench/check.sh
source tests/bench/start_up.sh
source tests/bench/trace.sh

parts=$(cd "$1" && pwd)
shift
peer_names=("$@")
given=("$parts/libOpenCL.so.1" "$@")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Paths of one length, since the dynamic linker's work grows with them.
loaders=()
for index in "${!given[@]}"; do
  mkdir "$index"
  strip -o "$index/libOpenCL.so.1" "${given[index]}"
  loaders+=("$work/$index/libOpenCL.so.1")
done
install_parts "$parts"

for count in 3 30 300; do
  mapfile -t drivers < <(yes icd1 | head -n $count)
  vendors "many$count" "${drivers[@]}"
done

# Like per_call, but prints "unsupported" for a peer that refuses an ICD 2 driver, or that ignores layers and
# so would seem fast.
per_call_if_supported() {
  if [[ $5 == "${loaders[0]}" ]] || can_call "$@"; then per_call "$@"; else echo unsupported; fi
}

only_ours() { if [[ ${*: -1} == "${loaders[0]}" ]]; then "$@"; else echo unsupported; fi; }

start_up() {
  instructions "many$1" "" "$2" count
  [[ $(<output) == "$1" ]] || { echo "$2 did not find $1 platforms" >&2 && exit 1; }
}

# Like start_up, but leaves out the dynamic linker, whose cost for each library grows with the number of
# libraries.
own_start_up() {
  start_up "$@" >/dev/null
  # In callgrind's output, the line after calls= is the callee's cost, which is already counted under the
  # callee.
  awk '/^ob=/ { inside = /ld-linux/ } /^calls=/ { getline; next }
    /^[0-9+*-]/ && !inside { total += $2 } END { print total }' profile
}

row() {
  local title=$1 loader line
  shift
  line="| $title |"
  for loader in "${loaders[@]}"; do line+=" $("$@" "$loader") |"; done
  echo "$line"
}

# timed_row TITLE ROUNDS FORMAT COMMAND...: prints a row of medians. The loaders take turns, so that a drift
# in the machine's speed affects them all alike.
timed_row() {
  local title=$1 rounds=$2 format=$3 round loader
  shift 3
  for ((round = 0; round < rounds; ++round)); do
    for loader in "${loaders[@]}"; do
      "$@" "$loader" >>"$loader.samples" || { echo "$title: $loader found no platform" >&2 && exit 1; }
    done
  done
  row "$title" median "$format"
}

median() {
  median_of "$1" <"$2.samples"
  rm "$2.samples"
}

call_time() { on icd1 ./workload "$2" time "$1" 50000000; }

shopt -s inherit_errexit
printf '| Measure | Switchyard |'
printf ' %s |' "${peer_names[@]}"
printf '\n|---|'
printf -- '---|%.0s' "${given[@]}"
echo
if command -v valgrind >/dev/null; then
  row 'Instructions: ICD 1, clSetKernelArg' per_call_if_supported icd1 "" arg 1
  row 'Instructions: ICD 1, clEnqueueNDRangeKernel' per_call_if_supported icd1 "" enqueue 1
  row 'Instructions: ICD 2' per_call_if_supported icd2 "" arg 2
  row 'Instructions: ICD 1 while an ICD 2 driver is loaded' per_call_if_supported both "" arg 1
  row 'Instructions: through one forwarding layer' per_call_if_supported icd1 "$work/libforwarder.so" arg 1
  row 'Instructions: a function that the layer does not hook' per_call_if_supported icd1 "$work/libforwarder.so" enqueue 1
  start=on-demand row 'Instructions: ICD 1, started on demand' only_ours per_call icd1 "" arg 1
  start=on-demand row 'Instructions: ICD 2, started on demand' only_ours per_call icd2 "" arg 2
  for count in 3 30 300; do row "Instructions of a process that counts $count platforms" start_up $count; done
  preload=libdl.so.2 row "The same for 3, in a process that has libdl already" start_up 3
  for count in 30 300; do row "Of those for $count, outside the dynamic linker" own_start_up $count; done
else
  echo "valgrind is missing, so instruction counts are skipped" >&2
fi
for threads in 1 2; do timed_row "Time a call, $threads at once (ns)" 11 %.2f call_time $threads; done
row 'Stripped size (bytes)' stat --format=%s
trace_tables
check_tables

# A peer may have been built for another folder.
export OCL_ICD_VENDORS=${OCL_ICD_VENDORS:-/etc/OpenCL/vendors/}
# Keep the runtime folder in memory, as a desktop does.
XDG_RUNTIME_DIR=$(mktemp -d -p /dev/shm)
export XDG_RUNTIME_DIR
trap 'rm -rf "$work" "$XDG_RUNTIME_DIR"' EXIT
if ./workload "${loaders[0]}" count >/dev/null; then
  start_up_tables
else
  echo "no real driver is installed, so its rows are skipped" >&2
fi

# milliseconds COMMAND...: the median of 5 runs with Switchyard as the loader. Status 1 is "no device".
milliseconds() {
  local round start
  for round in {1..5}; do
    start=${EPOCHREALTIME//[.,]/}
    LD_LIBRARY_PATH=$parts "$@" &>/dev/null || (($? == 1)) || { echo "$1 failed" >&2 && exit 1; }
    echo $(((${EPOCHREALTIME//[.,]/} - start) / 1000)) >>report.samples
  done
  median %d report
}

report_row() {
  local time
  time=$(milliseconds "${@:2}")
  echo "| $1 | $time |"
}

printf '\n| A report on the real drivers | Milliseconds |\n|---|---|\n'
report_row "cldoctor --quick" "$parts/cldoctor" --quick
report_row cldoctor "$parts/cldoctor"
if command -v clinfo >/dev/null; then
  report_row "clinfo --list" clinfo --list
  POCL_KERNEL_CACHE=0 report_row "clinfo, with PoCL's kernel cache off" clinfo
fi
