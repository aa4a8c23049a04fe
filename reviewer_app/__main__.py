from reviewer_app.cli.main import main

main()
