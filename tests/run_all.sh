#!/usr/bin/env bash
# Runs Bazel's tests and then those that need a Bazel of their own. Run it as ./dev test.
set -euo pipefail
source third_party/packaged/install.sh

# The check against the Khronos cl.xml says "skipped" where this file is absent.
export KHRONOS_REGISTRY=${KHRONOS_REGISTRY:-$PWD/../shared/registry/cl.xml}

reports=$(mktemp -d)
trap 'rm -rf "$reports"' EXIT
status=0

# No subject is unoptimised clang, which asks the linker for more than other builds do.
packaged_bazel build -c dbg //:opencl //:cldoctor || status=1
packaged_bazel test --keep_going "--build_event_json_file=$reports/events" //... || status=1
XML_OUTPUT_FILE=$reports/consumer.xml tests/consumer/consumer_test.sh || status=1

# This run's reports only: a test that did not build has an old one lying about.
mapfile -t files < <(jq --raw-output 'select(.testResult).id.testResult.label' "$reports/events" |
  sed 's#^@*//#bazel-testlogs/#; s#:#/#; s#$#/test.xml#')
cat "${files[@]}" "$reports/consumer.xml" | tr -d '\n' | sed 's/<testcase /\n&/g' | awk -v status=$status '
  !/^<testcase / { next }
  /<failure|<error/ { ++failed; next }
  /<skipped|result="skipped"/ { ++skipped; next }
  { ++passed }
  END { printf "%d passed, %d failed, %d skipped\n", passed, failed ? failed : status, skipped }'
exit $status
