"""The rules of SysCards."""
