#!/bin/sh
# Double-click to host a table.
cd "$(dirname "$0")" || exit 1

# macOS marks each file of a download, and would ask about every library in turn. Its user has just allowed this one.
/usr/bin/xattr -dr com.apple.quarantine rulekeeper _internal 2>/dev/null
exec ./rulekeeper "$@"
