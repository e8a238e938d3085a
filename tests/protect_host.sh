# shellcheck shell=bash
# Keeps tests from changing the machine that they run on. Bazel's sandbox does that for most tests.
# Every test that runs outside the sandbox must call protect_host first.

# protect_host [FOLDER...] -- COMMAND...
#
# COMMAND is the calling script with its arguments. As root, this starts the script again in a mount
# namespace where every file is read-only, apart from /dev, /proc, the temporary folders, the folder
# of the test's report and each FOLDER. The function returns in that second run. It returns at once
# for any other user, whom the files' permissions stop.
protect_host() {
  ((EUID == 0)) && system_is_writable || return 0
  local folders=(/tmp "${TMPDIR-}" "${TEST_TMPDIR-}" "$(dirname "${XML_OUTPUT_FILE:-/tmp/none}")")
  while [[ $1 != -- ]]; do
    folders+=("$1")
    shift
  done
  # shellcheck disable=SC2016
  exec unshare --mount --propagation=private bash -c 'source "$0" && run_on_read_only_host "$@"' \
    "${BASH_SOURCE[0]}" "${folders[@]}" "$@"
}

system_is_writable() { [[ -w / || -w /etc || -w /usr || -w /var ]]; }

# run_on_read_only_host FOLDER... -- COMMAND...: only for protect_host, inside its new namespace.
run_on_read_only_host() {
  set -euo pipefail
  local folder mount_point writable=(/dev /proc) mount_points
  mapfile -t mount_points < <(findmnt --raw --noheadings --output TARGET)
  for folder; do
    shift
    [[ $folder != -- ]] || break
    [[ -d $folder && ! $folder -ef / ]] || continue
    writable+=("$(realpath "$folder")")
    mount --no-mtab --rbind "$folder" "$folder"
  done
  for mount_point in "${mount_points[@]}"; do
    # findmnt writes a blank as \x20.
    printf -v mount_point %b "$mount_point"
    for folder in "${writable[@]}"; do [[ $mount_point/ != "$folder"/* ]] || continue 2; done
    # With `bind`, only this namespace's view changes. A mount that another one covers is out of reach.
    if mountpoint --quiet "$mount_point"; then mount --no-mtab -o remount,bind,ro "$mount_point"; fi
  done
  if system_is_writable; then
    echo "protect_host: the system's files are still writable, so the test does not run" >&2
    exit 1
  fi
  # The working folder may now be under a new mount.
  cd "$PWD" || exit
  exec "$@"
}

# list_files FOLDER...: one line for each file, with its type, size, time of change and link target.
# The checkout and the packages' cache are left out, since a build writes to them.
list_files() {
  find "$@" \( -path "$PWD" -o -path "${cache:-$PWD}" \) -prune -o -printf '%p\t%y %s %T@ %l\n' \
    -type d \( ! -readable -o ! -executable \) -prune | LC_ALL=C sort
}

# expect_same_files BEFORE AFTER: fails, and names each file that differs between two such listings.
expect_same_files() {
  cmp --silent "$1" "$2" && return
  echo "FAILED: these files of the machine changed while the tests ran:"
  LC_ALL=C comm -3 "$1" "$2" | sed 's/^\t//; s/\t[^\t]*$//; s/^/  /' | uniq
  return 1
}
