-- One game's index. It is a cache, made again whenever the game's files or its digest change.

-- What can be cited: each passage of the user's sources, and each rule that none of them states.
CREATE TABLE entries (
    number  INTEGER PRIMARY KEY,  -- in reading order
    id      TEXT NOT NULL,
    rolled  INTEGER NOT NULL,     -- a row of a dice table
    entry   BLOB NOT NULL         -- JSON
);
CREATE INDEX entries_by_id ON entries (id);

-- The entries that state each digest rule.
CREATE TABLE links (rule TEXT NOT NULL, number INTEGER NOT NULL);
CREATE INDEX links_by_rule ON links (rule);

-- Stems, made by referee.text: FTS5's own stemmer knows only English.
CREATE VIRTUAL TABLE search USING fts5(
    heading, text, title, digest, content = '', tokenize = "unicode61 tokenchars '_'"
);
CREATE VIRTUAL TABLE occurrences USING fts5vocab(search, instance);

-- How many stems each column of `search` holds, for the entries that may answer.
CREATE TABLE lengths (number INTEGER PRIMARY KEY, heading, text, title, digest);

-- The words as they are spelt, to find what a typo stands for.
CREATE TABLE spellings (word TEXT PRIMARY KEY) WITHOUT ROWID;
