#!/usr/bin/env bash
# Runs Bazel's tests and then those that need a Bazel of their own. Run it as ./dev test.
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

# docs/development.md has the rule for tiers. Each of `scripts` is a script's name and its argument.
commit_scripts=("shape_test.sh commit" "consumer_test.sh commit")
case ${1-} in
  --quick) selection=(--build_tests_only "--test_tag_filters=quick") scripts=() ;;
  "") selection=(--build_tests_only "--test_tag_filters=-full") scripts=("${commit_scripts[@]}") ;;
  --all)
    selection=()
    scripts=("${commit_scripts[@]}" "shape_test.sh full" "consumer_test.sh full" example_test.sh
      project_test.sh msvc_test.sh bazel9_test.sh hermetic_test.sh)
    ;;
esac

list_files /usr /etc >"$reports/files_before"

failed_steps=0
packaged_bazel test --keep_going "--build_event_json_file=$reports/events" "${selection[@]}" //... ||
  ((++failed_steps))
for script in "${scripts[@]}"; do
  read -ra words <<<"$script"
  XML_OUTPUT_FILE=$reports/$script.xml "tests/bazel/${words[0]}" "${words[@]:1}" || ((++failed_steps))
done

list_files /usr /etc >"$reports/files_after"
expect_same_files "$reports"/files_{before,after} || ((++failed_steps))

shopt -s nullglob
python3 tests/summary.py "${has[@]}" "--other-failures=$failed_steps" --events "$reports/events" "$reports"/*.xml
