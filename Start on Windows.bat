@echo off
rem Double-click to host a table.
setlocal
title rulekeeper
cd /d "%~dp0"
if not exist scripts\run goto packed

rem Asked for a Python that it lacks, Python's install manager would fetch one with no question.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
set "page=https://www.python.org/downloads/"
call :find
if not defined found goto missing

:run
%found% scripts\run %*
if %errorlevel%==0 exit /b 0
goto wait

:find
rem With py, -3 keeps the script's first line from choosing another Python.
call :try py -3
if not defined found call :try python
if not defined found call :try python3
if defined found exit /b
rem This is where winget puts it, and an open window is not told of the new path.
set "PATH=%LocalAppData%\Programs\Python\Python313;%PATH%"
call :try python
exit /b

:try
set "found="
%1 %2 -c "import sys; sys.exit(sys.hexversion < 0x30B0000)" >nul 2>&1
if %errorlevel%==0 set "found=%1 %2"
exit /b

:ask
set "answer="
set "yes="
set /p "answer=%~1 [y/N] "
if /i "%answer%"=="y" set "yes=1"
if /i "%answer%"=="yes" set "yes=1"
exit /b

:packed
echo Unpack the ZIP first: right-click it, choose Extract All, and start this from the new folder.
goto wait

:missing
echo rulekeeper needs Python 3.11 or later: install it from %page% and start this again.
call winget --version >nul 2>&1
if not %errorlevel%==0 goto browse
call :ask "Install Python 3.13 for you now, with winget?"
if not defined yes goto wait
call winget install --exact --id Python.Python.3.13 --source winget --scope user
call :find
if defined found goto run
echo That did not work.

:browse
call :ask "Open that page now?"
if defined yes start "" "%page%"

:wait
pause
exit /b 1
