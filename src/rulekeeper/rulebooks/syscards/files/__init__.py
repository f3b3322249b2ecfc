"""The files of SysCards."""
