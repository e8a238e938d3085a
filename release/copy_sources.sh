# shellcheck shell=bash

# copy_sources FOLDER: the working tree without what git ignores, made anew under the present umask.
copy_sources() {
  mkdir -p "$1"
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from=- --ignore-failed-read |
    tar --extract --touch --no-same-owner --no-same-permissions --directory="$1"
}
