"""The NXP PN532 on a serial port: our own driver, and an emulator of the chip."""
