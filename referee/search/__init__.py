"""Find the passages that answer a question, and tell how sure that is.

`lookup.look_up` is the way in. It turns the question into topics (`query`), finds them in the
index (`matches`), and ranks the best `candidate`s by a weighted sum (`features`, `weights`). It
then tells whether the first settles the question or the rules don't say (`confidence`), which of
its sentences does (`deciding`), and which other rule limits it (`limits`).
"""
