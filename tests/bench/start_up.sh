# shellcheck shell=bash disable=SC2154 # bench.sh sets the variables.
# The benchmark's table of start-up on this machine's real drivers. It needs $loaders, $peer_names
# and ./workload.

# start_as WAY ARGUMENT...: prints microseconds and peak KiB. WAY is one of ours, or a peer's path.
start_as() {
  local run=(./workload "${loaders[0]}" "${@:2}")
  case $1 in
    eager) OCL_ICD_START=eager "${run[@]}" ;;
    selected) OCL_ICD_START=eager OCL_ICD_DRIVERS_SELECT=${BENCH_SELECT:-*pocl*} "${run[@]}" ;;
    warm) OCL_ICD_START=on-demand "${run[@]}" ;;
    # BENCH_RUN differs in each run, so no existing cache matches.
    cold) OCL_ICD_START=on-demand BENCH_RUN=$SRANDOM "${run[@]}" && rm "$(newest_cache)" ;;
    unguarded) OCL_ICD_START=eager OCL_ICD_GUARD=off "${run[@]}" ;;
    *) ./workload "$@" ;;
  esac
}

newest_cache() {
  local cache newest=
  for cache in "$XDG_RUNTIME_DIR"/switchyard/platforms-*; do [[ $newest -nt $cache ]] || newest=$cache; done
  echo "$newest"
}

median_of() { sort -g | awk -v format="$1" '{ all[NR] = $1 } END { printf format, all[int((NR + 1) / 2)] }'; }

# start_rows TITLE ARGUMENT...: prints a row for time and a row for memory. The ways of starting take turns.
start_rows() {
  local ways=(eager selected warm "${loaders[@]:1}") index times='' sizes=''
  # This makes the cache, and fills the driver's cache of kernels.
  start_as warm "${@:2}" >/dev/null
  for _ in {1..21}; do
    for index in "${!ways[@]}"; do start_as "${ways[index]}" "${@:2}" >>"start$index"; done
  done
  for index in "${!ways[@]}"; do
    times+=" $(awk '{ print $1 / 1000 }' "start$index" | median_of %.2f) |"
    sizes+=" $(awk '{ print $2 / 1024 }' "start$index" | median_of %.1f) |"
    rm "start$index"
  done
  echo "| $1 (ms) |$times"
  echo "| $1, peak memory (MiB) |$sizes"
}

# difference_row TITLE WAY BASE ARGUMENT...: the median difference of pairs of starts is steadier than
# the difference of two medians.
difference_row() {
  local round way base
  for ((round = 0; round < ${BENCH_PAIRS:-201}; ++round)); do
    if ((round % 2 == 0)); then way=$(start_as "$2" "${@:4}"); fi
    base=$(start_as "$3" "${@:4}")
    if ((round % 2 == 1)); then way=$(start_as "$2" "${@:4}"); fi
    echo "$way $base"
  done >pairs
  echo "| $1 | $(awk '{ print 100 * ($1 - $3) / $3 }' pairs | median_of %+.2f) |"
}

start_up_tables() {
  local platform=${BENCH_PLATFORM:-Portable Computing Language}
  printf '\n| Real drivers | Eager | Eager, one driver selected | On demand |'
  printf ' %s |' "${peer_names[@]}"
  printf '\n|---|---|---|'
  printf -- '---|%.0s' "${loaders[@]}"
  echo
  start_rows 'To the platforms and their names' names
  start_rows 'To the first kernel' kernel "$platform"
  printf '\n| Real drivers | Time added (%%) |\n|---|---|\n'
  difference_row 'The first kernel on demand, against one driver selected' warm selected kernel "$platform"
  difference_row 'The names on demand with no cache, against an eager start' cold eager names
  difference_row 'The names with the guard, against none' eager unguarded names
  printf '\nHelpers of a healthy start: %d\n' "$(OCL_ICD_LOG=info start_as eager names 2>&1 |
    awk '/guard tests/ { ++count } END { print count + 0 }')"
}
