-- The index across a library's games. Like each game's own, it is only a cache.

CREATE TABLE IF NOT EXISTS games (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,
    id      TEXT NOT NULL UNIQUE,
    changed INTEGER NOT NULL  -- when its folder last did
);
CREATE TABLE IF NOT EXISTS aliases (alias TEXT NOT NULL, number INTEGER NOT NULL);

-- A row for each game, with each of its stems once. `raft_3` is in about one passage in 2³.
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
    used, content = '', detail = none, columnsize = 0, tokenize = "unicode61 tokenchars '_'"
);
CREATE VIRTUAL TABLE IF NOT EXISTS uses USING fts5vocab(words, instance);
