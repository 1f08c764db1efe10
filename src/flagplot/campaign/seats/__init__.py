"""What each seat, the umpire included, may read and do."""
