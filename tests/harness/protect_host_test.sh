#!/usr/bin/env bash
# What keeps the tests from changing the machine. No check here tries to write one of its files.
source tests/protect_host.sh
protect_host -- "$0" "$@"
source tests/check.sh
helper=$PWD/tests/protect_host.sh

root_cannot_write_the_hosts_files() {
  ((EUID == 0)) || skip "needs root: to have the right to write them"
  expect_equal "$(find / -maxdepth 2 \( -path /dev -o -path /proc -o -path /tmp -o -path "${TMPDIR:-/tmp}" \) -prune \
    -o -type d -writable -print)" ""
  touch own_file
}

# A scratch folder in /mnt stands for a part of the system that has a file system of its own.
every_mount_is_read_only_but_the_named_folders() {
  ((EUID == 0)) || skip "needs root: to mount folders"
  cat >inner <<END
#!/usr/bin/env bash
source '$helper'
protect_host "/mnt/a disk/kept" -- "\$0" "\$@"
rm "/mnt/a disk/library" || echo "refused \$1"
touch "/mnt/a disk/kept/made"
END
  chmod +x inner
  # The helper acts only where the system is writable, so /var is a scratch folder too.
  mkdir var
  unshare --mount --propagation=private bash -ec '
    mount --no-mtab -t tmpfs none /mnt
    mkdir "/mnt/a disk" && mount --no-mtab -t tmpfs none "/mnt/a disk"
    mkdir "/mnt/a disk/kept" && touch "/mnt/a disk/library"
    mount --no-mtab --bind . /mnt/a\ disk/kept && cd /mnt/a\ disk/kept
    mount --no-mtab --bind var /var
    TEST_TMPDIR= XML_OUTPUT_FILE= ./inner "two words"
    touch "/mnt/a disk/still_writable_outside"' >output
  expect_equal "$(<output)" "refused two words"
  test -e made
}

a_listing_names_what_changed() {
  mkdir -p host/{links,same}
  touch host/{gone,grown,touched,same/file}
  ln -s old host/links/link
  touch --no-dereference --date=2001-01-01 host host/{grown,touched,links,links/link}
  list_files host >before
  list_files host >after
  expect_same_files before after
  rm host/gone
  echo more >host/grown
  touch host/{new,touched}
  ln -sfn new host/links/link
  touch --no-dereference --date=2001-01-01 host host/{grown,links,links/link}
  list_files host >after
  if expect_same_files before after >report; then fail "it saw no change"; fi
  expect_equal "$(tail -n +2 report | xargs)" "host/gone host/grown host/links/link host/new host/touched"
}

check root_cannot_write_the_hosts_files
check every_mount_is_read_only_but_the_named_folders
check a_listing_names_what_changed
finish
