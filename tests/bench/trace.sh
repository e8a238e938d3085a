# shellcheck shell=bash disable=SC2154 # bench.sh sets the variables.
# The part of bench.sh that measures cldoctor trace, on the driver that does nothing.
# BENCH_TRACER names another tracer that passes for a loader, such as Intel's intercept layer. Its
# variables, given in BENCH_TRACER_VARIABLES, must tell it to trace and which loader to call.

# traced COMMAND...
traced() { on icd1 "$parts/cldoctor" trace -- "$@" 2>summary; }

# time_of WAY THREADS: nanoseconds a call.
time_of() {
  local calls=1000000
  case $1 in
    untraced) on icd1 ./workload "${loaders[0]}" time "$2" $calls ;;
    traced)
      traced ./workload "${loaders[0]}" time "$2" $calls
      grep -Eq "^clSetKernelArg +$(($2 * calls)) " summary
      ;;
    peer)
      # shellcheck disable=SC2086 # It is a list.
      on icd1 ${BENCH_TRACER_VARIABLES-} ./workload "$BENCH_TRACER" time "$2" $calls 2>/dev/null
      ;;
  esac
}

# peaks_of CALLS: the program's peak KiB, and then the larger of that and cldoctor's.
peaks_of() {
  on icd1 /usr/bin/time --format=%M --output=outer "$parts/cldoctor" trace -o /dev/null -- \
    /usr/bin/time --format=%M --output=inner ./workload "${loaders[0]}" time 1 "$1" >/dev/null 2>summary
  grep -Eq "^clSetKernelArg +$1 " summary
  echo "$(<inner) | $(<outer)"
}

trace_tables() {
  local ways=(untraced traced ${BENCH_TRACER:+peer}) way threads round calls line
  for ((round = 0; round < 11; ++round)); do
    for way in "${ways[@]}"; do
      for threads in 1 2; do time_of "$way" $threads >>"$way$threads.samples"; done
    done
  done
  printf '\n| Time a call (ns) | 1 thread | 2 threads |\n|---|---|---|\n'
  for way in "${ways[@]}"; do
    echo "| ${way/peer/${BENCH_TRACER-}} | $(median %.0f "${way}1") | $(median %.0f "${way}2") |"
  done
  printf '\n| Calls traced | Peak KiB of the program | With cldoctor |\n|---|---|---|\n'
  for calls in 2000000 20000000; do
    line=$(peaks_of $calls)
    echo "| $calls | $line |"
  done
}
