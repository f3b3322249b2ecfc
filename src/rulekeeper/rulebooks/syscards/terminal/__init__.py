"""The commands and drawings of SysCards."""
