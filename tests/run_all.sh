#!/usr/bin/env bash
# Runs Bazel's tests and then those that need a Bazel of their own. Run it as ./dev test [--quick].
set -euo pipefail
source third_party/packaged/install.sh
source tests/protect_host.sh

# The check against the Khronos cl.xml says "skipped" where this file is absent.
export KHRONOS_REGISTRY=${KHRONOS_REGISTRY:-$PWD/../shared/registry/cl.xml}

# A case that is skipped for want of something that is here has failed.
has=()
((EUID != 0)) || has+=(--has root)
[[ ! -f $KHRONOS_REGISTRY ]] || has+=(--has cl.xml)

reports=$(mktemp -d)
trap 'rm -rf "$reports"' EXIT

selection=()
scripts=(tests/bazel/*_test.sh)
if [[ ${1-} == --quick ]]; then
  selection=(--test_tag_filters=quick --build_tests_only)
  scripts=()
fi

list_files /usr /etc >"$reports/files_before"

failed_steps=0
packaged_bazel test --keep_going "--build_event_json_file=$reports/events" "${selection[@]}" //... ||
  ((++failed_steps))
for script in "${scripts[@]}"; do
  XML_OUTPUT_FILE=$reports/${script##*/}.xml "$script" || ((++failed_steps))
done

list_files /usr /etc >"$reports/files_after"
expect_same_files "$reports"/files_{before,after} || ((++failed_steps))

shopt -s nullglob
python3 tests/summary.py "${has[@]}" "--other-failures=$failed_steps" --events "$reports/events" "$reports"/*.xml
