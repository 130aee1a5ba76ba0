CREATE TABLE profiles (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    signed_in INTEGER NOT NULL
) STRICT;

CREATE UNIQUE INDEX one_signed_in ON profiles (signed_in) WHERE signed_in;

-- `SavedGame` in src/club/saved.rs describes each column.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    dealt_at INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    day TEXT,
    start_fen TEXT NOT NULL,
    level TEXT,
    elo INTEGER,
    color TEXT CHECK (color IN ('white', 'black')),
    profile_id INTEGER REFERENCES profiles,
    moves TEXT NOT NULL,
    ending TEXT,
    winner TEXT CHECK (winner IN ('white', 'black')),
    helped INTEGER NOT NULL,
    -- JSON, as in a game's `clock`.
    clock TEXT,
    begun INTEGER NOT NULL,
    plain INTEGER NOT NULL,
    ticking INTEGER NOT NULL,
    win_moves INTEGER,
    CHECK ((level IS NULL) = (color IS NULL))
) STRICT;

CREATE INDEX begun_games ON games (id) WHERE begun;
CREATE INDEX plain_games ON games (id) WHERE begun AND plain;
CREATE INDEX last_played ON games (played_at) WHERE begun;
CREATE INDEX ticking_games ON games (id) WHERE ticking;
CREATE INDEX wins ON games (profile_id, level, win_moves) WHERE win_moves IS NOT NULL;

-- The wins that earn points, counted by the triggers below so that the leaderboard reads no games.
CREATE TABLE tallies (
    -- 0 for the guest.
    profile INTEGER NOT NULL,
    level TEXT NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (profile, level)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER count_added_game AFTER INSERT ON games WHEN new.win_moves IS NOT NULL BEGIN
    INSERT INTO tallies VALUES (coalesce(new.profile_id, 0), new.level, 1)
    ON CONFLICT DO UPDATE SET wins = wins + 1;
END;

CREATE TRIGGER count_changed_game AFTER UPDATE ON games BEGIN
    UPDATE tallies SET wins = wins - 1
    WHERE old.win_moves IS NOT NULL AND profile = coalesce(old.profile_id, 0) AND level = old.level;
    INSERT INTO tallies SELECT coalesce(new.profile_id, 0), new.level, 1 WHERE new.win_moves IS NOT NULL
    ON CONFLICT DO UPDATE SET wins = wins + 1;
END;

CREATE TRIGGER count_removed_game AFTER DELETE ON games WHEN old.win_moves IS NOT NULL BEGIN
    UPDATE tallies SET wins = wins - 1 WHERE profile = coalesce(old.profile_id, 0) AND level = old.level;
END;

CREATE TABLE reviews (
    -- The start's FEN and the moves, so that a review can never be that of another game.
    game TEXT PRIMARY KEY,
    -- JSON, with a `version` of its own.
    review TEXT NOT NULL
) STRICT;
