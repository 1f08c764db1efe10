#!/bin/sh
# Starts Flagplot on Linux or macOS. In a file manager, choose "Run as a Program" or "Run in Terminal".

fail() {
  printf '%s\n' "$@" "" "Press Return to close."
  read -r _
  exit 1
}

# A new install may not be on the PATH yet, or may come after an older Python.
PATH="$PATH:${FLAGPLOT_PYTHON_FOLDERS-/usr/local/bin:/opt/homebrew/bin}"
IFS=:
for folder in $PATH; do
  for python in "$folder"/python3 "$folder"/python3.[1-9][0-9]; do
    # Apple's own is too old, and running it offers to install the developer tools.
    [ "$python" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      case $0 in */*) here=${0%/*} ;; *) here=. ;; esac
      "$python" "$here/run.py" "$@"
      case $? in 0 | 130) exit 0 ;; *) fail "" ;; esac
    fi
  done
done
fail "Flagplot needs Python 3.11 or later, which is free, and this computer does not have it." \
  "Install it from https://www.python.org/downloads/ and then open this file again."
