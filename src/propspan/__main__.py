from propspan.cli.main import main

raise SystemExit(main())
