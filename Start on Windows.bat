@echo off
rem Double-click this file to start Flagplot on Windows.
setlocal
title Flagplot
if not exist "%~dp0run.py" goto zipped

rem A new Windows has a "python" that only offers the Store, so each is tried, not just looked for.
set "CHECK=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%CHECK%" >nul 2>nul
if "%errorlevel%"=="0" goto start
set "PYTHON=python"
%PYTHON% -c "%CHECK%" >nul 2>nul
if "%errorlevel%"=="0" goto start

echo Flagplot needs Python 3.11 or later, which is free, and this computer does not have it.
echo Install it from https://www.python.org/downloads/ and then double-click this file again.
goto failed

:zipped
echo Flagplot is still inside its zip file, or this file has been moved out of its folder.
echo Right-click the zip file, choose "Extract All", and double-click this file in the new folder.
goto failed

:start
%PYTHON% "%~dp0run.py" %*
if "%errorlevel%"=="0" exit /b 0
rem 130 is Ctrl-C.
if "%errorlevel%"=="130" exit /b 0

:failed
pause
exit /b 1
