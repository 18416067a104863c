-- One game's index. It is a cache, made again whenever the game's files or its digest change.

-- What can be cited: each passage of the user's sources, and each rule that none of them states.
CREATE TABLE entries (
    number  INTEGER PRIMARY KEY,  -- in reading order
    id      TEXT NOT NULL,
    rolled  INTEGER NOT NULL,     -- a row of a dice table
    entry   BLOB NOT NULL         -- JSON
);
CREATE INDEX entries_by_id ON entries (id);

-- The entries that hold the words of a passage which had this id.
CREATE TABLE former_ids (id TEXT NOT NULL, number INTEGER NOT NULL);
CREATE INDEX former_ids_by_id ON former_ids (id);

-- The entries that state each digest rule.
CREATE TABLE links (rule TEXT NOT NULL, number INTEGER NOT NULL);
CREATE INDEX links_by_rule ON links (rule);

-- Stems, made by referee.text: FTS5's own stemmer knows only English.
CREATE VIRTUAL TABLE search USING fts5(
    heading,  -- the passage's own, or the words that it opens with before a colon
    section,  -- the headings further up, and its table's header
    text,
    title,    -- of the digest rules that it states
    digest,   -- their summaries, and what players call them
    content = '', tokenize = "unicode61 tokenchars '_'"
);
CREATE VIRTUAL TABLE occurrences USING fts5vocab(search, instance);

-- For each entry that may answer: how many words its text has, and its digest's.
CREATE TABLE lengths (number INTEGER PRIMARY KEY, text INTEGER NOT NULL, digest INTEGER NOT NULL);

-- The words as they are spelt, to find what a typo stands for. One row for each language in use.
CREATE TABLE spellings (language TEXT PRIMARY KEY, words TEXT NOT NULL);

-- Two names that the book gives to one thing, as stems. Each pair stands both ways round.
CREATE TABLE definitions (name TEXT NOT NULL, other TEXT NOT NULL);
