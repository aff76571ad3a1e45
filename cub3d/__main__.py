import sys

from cub3d.cli import main

sys.exit(main())
