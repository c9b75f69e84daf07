from classic.apps.cli import main

main()
