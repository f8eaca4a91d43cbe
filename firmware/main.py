"""MicroPython runs this file when the Pico gets power."""

import machine
from kozel_panel import Panel

panel = Panel()
try:
    panel.run()
except KeyboardInterrupt:
    # mpremote stops us this way to copy new files.
    panel.switch_off()
except Exception:
    # Nobody will come to a prompt. A reset looks like a replug, and the host sends the picture again.
    machine.reset()
