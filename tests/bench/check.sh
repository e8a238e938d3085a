# shellcheck shell=bash disable=SC2154 # bench.sh sets the variables.
# The part of bench.sh that measures cldoctor check beside cldoctor trace, on a driver that does nothing.

# under WAY COMMAND...: on the driver that has objects.
under() {
  local doctor=()
  case $1 in
    trace) doctor=("$parts/cldoctor" trace --) ;;
    check) doctor=("$parts/cldoctor" check --ignore=leak --) ;;
  esac
  on icd1 "OCL_ICD_VENDORS=$parts/libobjects.so" \
    /usr/bin/time --format=%M --output=outer "${doctor[@]}" "${@:2}" 2>summary
  [[ $1 != check ]] || grep -q ' 0 errors' summary
}

# growth_row MODE ROUNDS
growth_row() {
  local time
  time=$(under check /usr/bin/time --format=%M --output=inner "$parts/check_workload" "${loaders[0]}" "$1" "$2")
  printf '| %s %s | %.0f | %s | %s |\n' "$2" "$1" "$time" "$(<inner)" "$(<outer)"
}

check_tables() {
  local ways=(plain trace check) way threads round
  for ((round = 0; round < 11; ++round)); do
    for way in "${ways[@]}"; do
      for threads in 1 2; do
        under "$way" "$parts/check_workload" "${loaders[0]}" arguments 1000000 $threads >>"set_$way$threads.samples"
      done
    done
  done
  printf '\n| clSetKernelArg on a kernel (ns) | 1 thread | 2 threads |\n|---|---|---|\n'
  for way in "${ways[@]}"; do echo "| $way | $(median %.0f "set_${way}1") | $(median %.0f "set_${way}2") |"; done
  printf '\n| Checked | Nanoseconds each | Peak KiB of the program | With cldoctor |\n|---|---|---|---|\n'
  growth_row arguments 2000000
  growth_row arguments 20000000
  growth_row launches 200000
  growth_row launches 2000000
  growth_row objects 100000
  growth_row objects 1000000
}
