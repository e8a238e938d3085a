#!/usr/bin/env bash
# reproduce.sh [PLATFORM...]: builds the release twice and compares. Run it as ./dev reproduce.
# The two builds share the pinned packages and nothing else: no folder, cache, zone or umask.
set -euo pipefail
source third_party/packaged/install.sh
source release/copy_sources.sh

targets=("${@/#///release:}")
((${#targets[@]})) || targets=(//:release)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

# build FOLDER UMASK ZONE LOCALE
build() (
  local home=$work/$1
  umask "$2"
  export TZ=$3 LC_ALL=$4
  copy_sources "$home/source"
  cd "$home/source"
  bazel=(packaged_bazel "--output_base=$home/output")
  trap '"${bazel[@]}" shutdown' EXIT
  # Bazel would hide the zone and locale from its actions, so they are passed in on purpose.
  options=(--disk_cache= "--repo_env=SWITCHYARD_ZIG_CACHE=$home/zig" --action_env=TZ --action_env=LC_ALL)
  "${bazel[@]}" build "${options[@]}" "${targets[@]}"
  mkdir "$home/dist"
  "${bazel[@]}" cquery "${options[@]}" --output=files "config(set(${targets[*]}), target)" |
    xargs cp --target-directory="$home/dist"
)

build first 022 UTC C
build second/deeper 077 Asia/Kathmandu C.UTF-8

(cd "$work/first/dist" && sha256sum -- *) >"$work/sums"
(cd "$work/second/deeper/dist" && sha256sum --check "$work/sums")
cat "$work/sums"
echo "Both builds gave the same bytes."
