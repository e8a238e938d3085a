# shellcheck shell=bash disable=SC2034
# For the tests of the release.
source tests/protect_host.sh
protect_host -- "$0" "$@"

release=$PWD/release tests=$PWD/tests here=$PWD/tests/release

# unpack PLATFORM: sets $prefix.
unpack() {
  if [[ $1 == windows* ]]; then unzip -q "$release"/*-"$1".zip; else tar -xf "$release"/*-"$1".tar.gz; fi
  mv switchyard-* moved
  prefix=$PWD/moved
}

# install_mocks FOLDER LIBRARY: an ICD 1 driver called one, and an ICD 2 driver called two.
install_mocks() {
  local name
  mkdir -p "$1"
  for name in one two; do
    cp "$2" "$1/$name.${2##*.}"
    echo "./$name.${2##*.}" >"$1/$name.icd"
    echo "name=$name" >"$1/$name.${2##*.}.script"
  done
  echo icd2 >>"$1/two.${2##*.}.script"
}

on_linux() {
  unpack linux_x86_64
  install_mocks vendors "$tests/linux/libdriver.so"
  export OCL_ICD_VENDORS=$PWD/vendors
}
