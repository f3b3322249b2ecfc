#!/bin/sh
# Double-click to host a table.
cd "$(dirname "$0")" || exit 1

for python in python3 python3.14 python3.13 python3.12 python3.11; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" scripts/run "$@"
  fi
done

echo "rulekeeper needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and then start this again."
exit 1
