#!/usr/bin/env bash
# wine.sh PROGRAM ARGUMENT...: runs a Windows program under the machine's Wine, on Switchyard's DLL.
#
# Under `bazel test` it gets a new prefix, and every process in that prefix is ended afterwards.
# $WINE names a Wine other than the one on PATH.
set -euo pipefail

die() {
  echo "switchyard: $*" >&2
  exit 1
}

# As --run_under, this script also gets the launchers of tests, and programs for the host.
[[ $1 == *.exe ]] || exec "$@"
program=$1
shift

wine=$(command -v "${WINE:-wine}") ||
  die "${program##*/} is a Windows program, and ${WINE:-wine} was not found (PATH is $PATH)." \
    "Install Wine, or name yours with --test_env=WINE=/path/to/wine."

read -r header_offset < <(od -An -tu4 -j60 -N4 "$program")
read -r machine < <(od -An -tx2 "-j$((header_offset + 4))" -N2 "$program")
[[ $machine != aa64 || $HOSTTYPE == aarch64 ]] ||
  die "${program##*/} is for Windows on ARM64, which Wine cannot run on $HOSTTYPE."

# A 32-bit `wine` starts a 64-bit program as its child, and reports success if that child is ended
# from the Linux side, as by a driver's abort(). Debian keeps its 64-bit Wine off PATH.
wine_for_program=$wine
if [[ $machine != 014c ]]; then
  for candidate in "${wine%/bin/wine}/lib/wine/wine64" "$(realpath "$wine")64"; do
    [[ ! -x $candidate ]] || wine_for_program=$candidate
  done
fi

# Wine has an opencl.dll of its own, and by default uses that one even when ours is beside the program.
our_dll='opencl=n,b'
# No offer to download .NET or a browser, no menu entries, and no debugger that waits after a crash.
no_prompts='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d'
export WINEDLLOVERRIDES=$our_dll${WINEDLLOVERRIDES:+;$WINEDLLOVERRIDES}
# Silence Wine's messages, except for those about a missing DLL.
export WINEDEBUG=${WINEDEBUG:--all,err+module}

if [[ -z ${TEST_TMPDIR-} ]]; then
  if [[ -z ${WINEPREFIX-} ]]; then
    export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/switchyard/wine WINEDLLOVERRIDES="$no_prompts;$WINEDLLOVERRIDES"
    mkdir -p "$WINEPREFIX"
  fi
  exec "$wine_for_program" "$program" "$@"
fi

wineserver=$(PATH=${wine%/*}:$PATH command -v wineserver) || die "there is no wineserver beside $wine or on PATH."
work=$(mktemp -d "$TEST_TMPDIR/wine.XXXXXX")
# Debian's Wine keeps its socket under TMPDIR.
export WINEPREFIX=$work/prefix TMPDIR=$work LANG=${LANG:-C.UTF-8} WINEDLLOVERRIDES="$no_prompts;$WINEDLLOVERRIDES"
unset WINEARCH
mkdir "$WINEPREFIX" "$work/tmp"

stop_wine() {
  "$wineserver" --kill || true
  "$wineserver" --wait || true
  rm -rf "$WINEPREFIX"
}
trap stop_wine EXIT
trap 'exit 143' TERM INT HUP

# Wine's services would hold the test's output open. Should this script be killed outright, the
# server still ends by itself once it has been idle for ten seconds.
{ "$wineserver" -p10 && HOME=$work "$wine" wineboot --init; } </dev/null &>"$work/log" ||
  die "Wine could not make a prefix: $(<"$work/log")"
windows=$WINEPREFIX/drive_c/windows
[[ $machine != 014c || ! -d $windows/syswow64 || -e $windows/syswow64/kernel32.dll ]] ||
  die "${program##*/} is a 32-bit program, and this Wine runs none. On Debian, install wine32:i386."

# Bazel's paths come near Windows's limit of 260 characters, so map the longest folders to drive letters.
ln -s "${TEST_SRCDIR%/*}" "$WINEPREFIX/dosdevices/r:"
ln -s "$work" "$WINEPREFIX/dosdevices/t:"
runfiles=R:/${TEST_SRCDIR##*/}
[[ $program != "$TEST_SRCDIR"/* ]] || program=$runfiles${program#"$TEST_SRCDIR"}
windows_paths=("TEST_SRCDIR=$runfiles" "RUNFILES_DIR=$runfiles" TEST_TMPDIR=T:/tmp GTEST_TMP_DIR=T:/tmp)
for name in XML_OUTPUT_FILE {TEST,GTEST}_SHARD_STATUS_FILE TEST_UNDECLARED_OUTPUTS_{,ANNOTATIONS_}DIR \
  TEST_{PREMATURE_EXIT,WARNINGS_OUTPUT,INFRASTRUCTURE_FAILURE}_FILE; do
  [[ -z ${!name-} ]] || windows_paths+=("$name=Z:${!name}")
done

# In the background, since bash runs no trap while it waits for a command in the foreground.
env "${windows_paths[@]}" "$wine_for_program" "$program" "$@" <&0 &
wait $!
