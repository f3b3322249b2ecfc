@echo off
rem Double-click to host a table.
title rulekeeper
cd /d "%~dp0"
if not exist scripts\run goto packed

rem With py, -3 keeps the script's first line from choosing another Python.
call :try py -3
if not defined found call :try python
if not defined found call :try python3
if not defined found goto missing

%found% scripts\run %*
if %errorlevel%==0 exit /b 0
goto wait

:try
set "found="
%1 %2 -c "import sys; sys.exit(sys.hexversion < 0x30B0000)" >nul 2>&1
if %errorlevel%==0 set "found=%1 %2"
exit /b

:packed
echo Unpack the ZIP first: right-click it, choose Extract All, and start this from the new folder.
goto wait

:missing
echo rulekeeper needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and then start this again.

:wait
pause
exit /b 1
