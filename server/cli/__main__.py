from tablelog.server.cli import main

main()
