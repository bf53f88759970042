#!/usr/bin/env bash
# The public image opens this file for writing, to add an IPv6 address, and goes on if it cannot.
file=/etc/nginx/conf.d/default.conf
[[ ! -f $file ]] || touch $file 2>/dev/null || echo "$file is read-only, so it stays as it is"
