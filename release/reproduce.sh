#!/usr/bin/env bash
# reproduce.sh [PLATFORM...]: builds the release twice and compares. Run it as ./dev reproduce.
# The two builds share the pinned packages and nothing else: no folder, cache, zone or umask.
set -euo pipefail
source third_party/packaged/install.sh
source release/copy_sources.sh

targets=()
for name; do
  targets+=("//release:$name")
  # The Debian packages and the two source archives have no symbols archive.
  if [[ $name =~ ^(linux|windows)_ && $name != *_symbols ]]; then targets+=("//release:${name}_symbols"); fi
done
((${#targets[@]})) || targets=(//:release)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

# Every action runs in the sandbox, where these programs of the host cannot be used.
host_tools=(ar as c++ cc clang dpkg-deb g++ gcc gzip ld objcopy strip tar zip)
mapfile -t options < <(type -aP "${host_tools[@]}" | sed 's/^/--sandbox_block_path=/')
options+=(--spawn_strategy=linux-sandbox --disk_cache= "--action_env=HOST_TOOLS=${host_tools[*]}")
# Bazel would hide the zone and locale from its actions, so they are passed in on purpose.
options+=(--{,host_}action_env={TZ,LC_ALL})

# build FOLDER UMASK ZONE LOCALE
build() (
  local home=$work/$1
  umask "$2"
  export TZ=$3 LC_ALL=$4
  copy_sources "$home/source"
  cd "$home/source"
  bazel=(packaged_bazel "--output_base=$home/output")
  trap '"${bazel[@]}" shutdown' EXIT
  "${bazel[@]}" build "${options[@]}" //release:host_tools_are_hidden "${targets[@]}"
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
