@echo off
rem Double-click to host a table.
title rulekeeper
cd /d "%~dp0"

if not exist scripts\run (
  echo Unpack the ZIP first: right-click it, choose Extract All, and start this from the new folder.
  goto wait
)

set "found="
for %%p in (py python python3) do if not defined found (
  %%p -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "found=%%p"
)
if not defined found (
  echo rulekeeper needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and then start this again.
  goto wait
)

rem With py, -3 keeps the script's first line from choosing another Python.
if "%found%"=="py" set "found=py -3"
%found% scripts\run %* && exit /b

:wait
pause
exit /b 1
