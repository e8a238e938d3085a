#!/usr/bin/env bash
# pack.sh LAYOUT OUTPUT: packs files with no trace of when, where or by whom.
set -euo pipefail
export LC_ALL=C TZ=UTC
umask 022

layout=$1 output=$PWD/$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# An archive unpacks into one folder of its own name.
name=$(basename "$output")
name=${name%.tar.gz}
name=${name%.zip}

while IFS=$'\t' read -r kind source destination; do
  case $kind:$destination in
    link:*) mkdir -p "$work/$name/$(dirname "$destination")" && ln -s "$source" "$work/$name/$destination" ;;
    *:bin/* | *:usr/bin/*) install -D -m 755 "$source" "$work/$name/$destination" ;;
    *) install -D -m 644 "$source" "$work/$name/$destination" ;;
  esac
done <"$layout"

# 2010-01-01. A zip file cannot hold 1970.
readonly moment=1262304000

cd "$work"
find "$name" -exec touch --no-dereference --date=@$moment {} +
case $output in
  *.tar.gz)
    tar --create --format=ustar --sort=name --owner=0 --group=0 --numeric-owner "$name" |
      gzip -9 --no-name >"$output"
    ;;
  *.zip)
    find "$name" -type f | sort | zip -q -X -9 --names-stdin "$output"
    ;;
  *.deb)
    find "$name" -path '*/man/*' -type f -exec gzip -9 --no-name {} +
    # dpkg-deb gives this time to every later file too.
    SOURCE_DATE_EPOCH=$moment dpkg-deb --root-owner-group -Zgzip --build "$name" "$output" >/dev/null
    ;;
esac
