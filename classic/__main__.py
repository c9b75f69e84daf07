from classic.cli import main

main()
