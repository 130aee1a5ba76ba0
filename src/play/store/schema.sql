CREATE TABLE profiles (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case, since SQLite folds only ASCII.
    name_key TEXT NOT NULL UNIQUE,
    signed_in INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE UNIQUE INDEX one_signed_in ON profiles (signed_in) WHERE signed_in;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    started_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    position INTEGER NOT NULL CHECK (position BETWEEN 0 AND 959),
    -- The computer's level and the person's colour; both NULL when two people play.
    level TEXT CHECK (level IN ('easy', 'normal', 'expert')),
    color TEXT CHECK (color IN ('white', 'black')),
    -- NULL for a guest.
    profile_id INTEGER REFERENCES profiles,
    -- UCI notation, separated by spaces, with castling as king takes rook.
    moves TEXT NOT NULL DEFAULT '',
    -- NULL for a draw or an unfinished game. A winner without a mate means a resignation.
    winner TEXT CHECK (winner IN ('white', 'black')),
    CHECK ((level IS NULL) = (color IS NULL))
) STRICT;

CREATE INDEX wins ON games (profile_id) WHERE winner = color;
