"""Running a campaign: its clock, bots and dice, backups and notifications."""
