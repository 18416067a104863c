"""Find the passages that answer a question, or tell that the rules don't say.

`lookup.look_up` is the way in. It turns the question into topics (`query`), finds them in the
index (`matches`), ranks the passages by a weighted sum (`features`, `weights`), and decides
whether the best one answers (`silence`).
"""
