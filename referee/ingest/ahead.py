"""Former name of `parallel`."""

from referee.ingest.parallel import read_in_order

readings = read_in_order
