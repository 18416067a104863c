"""A sitting: the referee left open all evening. It knows no game; each has its `table.toml`."""

from referee.conversation.reply import Reply, Taken
from referee.conversation.sitting import Sitting

__all__ = ["Reply", "Sitting", "Taken"]
