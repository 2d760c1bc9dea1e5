from cg_neo4j.cli.app import main

if __name__ == "__main__":
    main()
