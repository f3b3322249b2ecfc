#!/bin/sh
# Double-click to host a table.
cd "$(dirname "$0")" || exit 1
page=https://www.python.org/downloads/

run_if_possible() {
  for name in python3 python3.14 python3.13 python3.12 python3.11; do
    python=$(command -v "$name") || continue
    # Without Apple's developer tools, this one only offers to install them, and their Python is too old.
    if [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && ! xcode-select -p >/dev/null 2>&1; then
      continue
    fi
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      exec "$python" scripts/run "$@"
    fi
  done
}

agreed() {
  printf '%s [y/N] ' "$1"
  read -r answer
  case $answer in [Yy] | [Yy][Ee][Ss]) ;; *) false ;; esac
}

run_if_possible "$@"
echo "rulekeeper needs Python 3.11 or later: install it from $page and start this again."
if command -v brew >/dev/null; then
  agreed "Install Python 3.13 for you now, with Homebrew?" || exit 1
  brew install python@3.13
  run_if_possible "$@"
  echo "That did not work."
fi
agreed "Open that page now?" && open "$page"
exit 1
