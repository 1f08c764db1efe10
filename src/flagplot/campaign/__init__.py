"""Campaigns: the file, the journal, seats, sealed orders and the umpire's powers."""

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.rewind import rewind
from flagplot.campaign.seats.access import SeatAccess
from flagplot.campaign.seats.bots import autoplay
from flagplot.campaign.storage.store import CampaignFileError
from flagplot.campaign.storage.verify import verify

__all__ = ["Campaign", "CampaignFileError", "SeatAccess", "autoplay", "rewind", "verify"]
