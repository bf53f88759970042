#!/usr/bin/env bash
# Runs a program as it is, and gives anything else, such as an option or a script, to node.
program=$(command -v -- "${1:-}")
[[ -x $program || -n $program && $program != */* ]] || set -- node "$@"
exec "$@"
