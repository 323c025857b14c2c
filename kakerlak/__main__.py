from kakerlak.cli import main

main()
