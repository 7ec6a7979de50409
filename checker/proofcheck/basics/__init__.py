"""What every layer uses: faults, files, folders and progress."""
