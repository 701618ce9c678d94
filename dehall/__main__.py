import sys

from dehall.cli import main

sys.exit(main())
