#!/usr/bin/env python
from foke_lti.site.cli import main

if __name__ == "__main__":
    main()
