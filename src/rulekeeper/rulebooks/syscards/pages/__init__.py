"""The picture of a SysCards scene, and the screens beside it."""
