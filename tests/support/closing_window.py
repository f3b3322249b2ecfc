"""For Windows: `rulekeeper`, in a console whose window is closed once the file that is named first exists."""

import ctypes
import os
import sys
import threading
import time
from pathlib import Path

from rulekeeper.cli import main

CTRL_CLOSE_EVENT = 2


def close_window(sign):
    """As Windows does: it runs the console's handlers in a thread of their own, and then ends the process."""
    while not sign.exists():
        time.sleep(0.1)
    ctypes.windll.kernelbase.CtrlRoutine(CTRL_CLOSE_EVENT)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=close_window, args=[Path(sys.argv[1])], daemon=True).start()
    main(sys.argv[2:])
