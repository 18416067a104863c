"""What the commands call. `Referee` is the way in; the other modules each do one job."""
