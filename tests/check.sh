# shellcheck shell=bash
# Named checks for test scripts. Each runs in its own folder and stops at its first failing command.

results=()
failures=0

# check FUNCTION [ARGUMENT...]
check() {
  local folder status name=$*
  folder=$(mktemp -d "${TEST_TMPDIR:-/tmp}/check.XXXXXX")
  set +e
  (set -euo pipefail; shopt -s inherit_errexit; cd "$folder"; "$@") >"$folder.log" 2>&1
  status=$?
  set -e
  case $status in
    0) results+=("<testcase name=\"$name\"/>") && echo "passed: $name" ;;
    77) results+=("<testcase name=\"$name\"><skipped/></testcase>") && echo "skipped: $name: $(<"$folder.log")" ;;
    *)
      results+=("<testcase name=\"$name\"><failure/></testcase>") && echo "FAILED: $name"
      tail -n 60 "$folder.log"
      failures=$((failures + 1))
      ;;
  esac
  rm -rf "$folder" "$folder.log"
}

skip() { echo "$*" && exit 77; }

fail() { echo "$*" >&2 && exit 1; }

# expect_equal ACTUAL EXPECTED
expect_equal() { [[ $1 == "$2" ]] || fail "expected [$2], got [$1]"; }

# expect_in TEXT PART...
expect_in() {
  local part
  for part in "${@:2}"; do [[ $1 == *"$part"* ]] || fail "expected [$part] in [$1]"; done
}

# Reports the checks as googletest would. As the last command, it gives the exit status.
finish() {
  printf '%s\n' '<testsuites><testsuite name="checks">' "${results[@]}" '</testsuite></testsuites>' >"${XML_OUTPUT_FILE:-/dev/null}"
  ((failures == 0))
}
