#!/bin/sh
# Double-click this file to start Flagplot on macOS.
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac
exec /bin/sh "$here/Start on Linux.sh" "$@"
