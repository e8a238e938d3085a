# shellcheck shell=bash
# For tests that run a Bazel of their own, and so are started by tests/run_all.sh and not by Bazel.
source third_party/packaged/install.sh
source tests/protect_host.sh
# Bazel writes to the checkout and the cache, and conda to the home folder or its own root.
protect_host "$PWD" "$cache" "$HOME" "${MAMBA_ROOT_PREFIX-}" -- "$0" "$@"
source release/copy_sources.sh
source tests/check.sh
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# built TARGET: builds it in the checkout, and prints the path of each of its files.
built() (
  cd "$checkout"
  packaged_bazel build "$1" >&2
  packaged_bazel cquery --output=files "config($1, target)" | xargs realpath
)

# Each check that calls this starts with an empty output base, and leaves no server behind.
use_own_bazel() { trap 'bazel clean --expunge' EXIT; }

bazel() { run_bazel "--output_base=$work/output" "$@"; }

# Uses the packaged dependencies, except those that only our tests need. A consumer must not need them.
use_packages() {
  grep -vE 'googletest|rules_shell' "$cache/packaged.bazelrc" >>.bazelrc
  use_own_bazel
}

# expect_not_fetched PATTERN
expect_not_fetched() {
  ls "$work/output/external" >fetched
  grep switchyard_opencl_headers fetched
  expect_no_match -E "$1" fetched
}
