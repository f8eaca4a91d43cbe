"""`scripts/install` runs this in whichever release is installed, older or newer than itself. So the name stays."""

from kozel_table.setup.system.command import main

if __name__ == "__main__":
    main()
