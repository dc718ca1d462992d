from betverdict.cli import main

main()
