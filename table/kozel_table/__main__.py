from kozel_table.cli import main

main()
