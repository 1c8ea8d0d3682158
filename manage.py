#!/usr/bin/env python3
from curation.cli import main

if __name__ == "__main__":
    main()
