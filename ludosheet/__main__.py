import sys

from ludosheet.cli import main

sys.exit(main())
