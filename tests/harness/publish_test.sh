#!/usr/bin/env bash
# .ci/publish, in a small made-up checkout, with a stand-in for GitHub's gh.
source tests/check.sh
publish=$PWD/.ci/publish

make_checkout() {
  install -D "$publish" .ci/publish
  echo 'VERSION = "1.2.0"' >version.bzl
  printf '%s\n' '# Changelog' '## 1.2.0' '### New' '- A thing.' '## 1.1.0' '- An old thing.' >CHANGELOG.md
  echo '{}' >bundle
  mkdir bin dist
  echo archive >dist/a.tar.gz
  echo stray >dist/stray
  (cd dist && sha256sum a.tar.gz >SHA256SUMS)
  printf '%s\n' '#!/bin/sh' '{ echo "$*"; cat; } >../published' >bin/gh
  chmod +x bin/gh
  PATH=$PWD/bin:$PATH
}

# expect_refusal TAG WORDS
expect_refusal() {
  if .ci/publish release "$1" bundle >output 2>&1; then fail "it was published"; fi
  expect_in "$(<output)" "$2"
  test ! -e published
}

a_release_has_its_notes_checksums_and_provenance() {
  make_checkout
  .ci/publish check v1.2.0
  test ! -e published
  .ci/publish release v1.2.0 bundle
  expect_in "$(head -n 1 published)" "release create v1.2.0 " " - a.tar.gz SHA256SUMS switchyard-1.2.0.sigstore.json"
  expect_equal "$(tail -n +2 published)" $'### New\n- A thing.'
  cmp bundle dist/switchyard-1.2.0.sigstore.json
}

the_tag_must_name_the_version() {
  make_checkout
  expect_refusal v1.3.0 "version.bzl has 1.2.0"
}

the_changelog_must_be_finished() {
  make_checkout
  sed -i 's/^## 1.2.0/## 1.1.1/' CHANGELOG.md
  expect_refusal v1.2.0 "no section for 1.2.0"
  sed -i 's/^## 1.1.1/## Unreleased/' CHANGELOG.md
  expect_refusal v1.2.0 Unreleased
}

a_damaged_file_stops_the_release() {
  make_checkout
  echo damage >>dist/a.tar.gz
  expect_refusal v1.2.0 "a.tar.gz: FAILED"
}

check a_release_has_its_notes_checksums_and_provenance
check the_tag_must_name_the_version
check the_changelog_must_be_finished
check a_damaged_file_stops_the_release
finish
