# shellcheck shell=bash
# Counts instructions, for the benchmark and for the test of the call path.

# vendors FOLDER DRIVER...
vendors() {
  local folder=$work/$1 count=0 driver
  shift
  mkdir "$folder"
  for driver; do
    cp "lib$driver.so" "$folder/$((++count)).so"
    echo "$folder/$count.so" >"$folder/$count.icd"
  done
}

# install_parts PARTS_FOLDER: sets up the present folder, which becomes $work.
install_parts() {
  work=$PWD
  cp "$1"/{workload,libicd1.so,libicd2.so,libforwarder.so} .
  vendors icd1 icd1
  vendors icd2 icd2
  vendors both icd1 icd2
}

# on FOLDER [VARIABLE=VALUE...] COMMAND...: runs the command with only the drivers in FOLDER. The CUDA
# toolkit's loader needs the trailing slash. HOME and XDG_RUNTIME_DIR are set so that the counts include the
# search for the user's settings, and the guard.
on() { env -i "HOME=$work" "XDG_RUNTIME_DIR=$work" "OCL_ICD_VENDORS=$work/$1/" "OPENCL_LAYER_PATH=$work/none" "${@:2}"; }

# instructions FOLDER LAYER ARGUMENT...: preloads any $preload, and leaves the profile in ./profile.
# Any $start is the value of OCL_ICD_START.
instructions() {
  on "$1" "OPENCL_LAYERS=$2" "LD_PRELOAD=${preload-}" ${start:+"OCL_ICD_START=$start"} \
    "$(command -v valgrind)" --quiet --tool=callgrind --compress-strings=no --callgrind-out-file=profile ./workload "${@:3}" >output || return
  awk '/^(summary|totals):/ { print $2; exit }' profile
}

# can_call FOLDER LAYER CALL ICD LOADER: whether the call works, and passes through the layer.
can_call() { instructions "$1" "$2" "$5" "$3" loader "$4" 1 >/dev/null && grep -qF "ob=$2" profile; }

# per_call FOLDER LAYER CALL ICD LOADER: prints the instructions that the loader adds to one call. It
# subtracts the counts for two loop lengths, and then subtracts the same figure for calling the driver
# directly.
per_call() {
  local through times count counts=()
  # This first run creates the platform cache.
  [[ -z ${start-} ]] || instructions "$1" "$2" "$5" count >/dev/null
  can_call "$@" || { echo "$5 did not make the call: ${*:1:4}" >&2 && return 1; }
  for through in loader driver; do
    for times in 200000 100000; do
      count=$(instructions "$1" "$2" "$5" "$3" $through "$4" $times)
      counts+=("$count")
    done
  done
  echo $(((counts[0] - counts[1] - counts[2] + counts[3] + 50000) / 100000))
}
