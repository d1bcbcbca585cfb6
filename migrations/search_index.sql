-- The search index, which is derived from `accounts` and `members`. docs/search-index.md describes the blobs.
-- Every rebuild runs this script. After changing it, increment SearchIndex.layoutVersion.

DROP TABLE IF EXISTS search_state;
CREATE TABLE search_state (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

DROP TABLE IF EXISTS search_segments;
CREATE TABLE search_segments (id INTEGER PRIMARY KEY, size INTEGER NOT NULL, live_documents BLOB NOT NULL);

-- The live document of each account.
DROP TABLE IF EXISTS search_entries;
CREATE TABLE search_entries (account_id INTEGER PRIMARY KEY, segment INTEGER NOT NULL, ordinal INTEGER NOT NULL);

DROP TABLE IF EXISTS search_columns;
CREATE TABLE search_columns (key INTEGER PRIMARY KEY, chunk BLOB NOT NULL);

-- A block holds the terms that sort after lower_bound, up to and including upper_bound.
DROP TABLE IF EXISTS search_terms;
CREATE TABLE search_terms (
    id INTEGER PRIMARY KEY,
    segment INTEGER NOT NULL,
    dictionary INTEGER NOT NULL,
    lower_bound BLOB NOT NULL,
    upper_bound BLOB NOT NULL,
    terms BLOB NOT NULL
);
CREATE INDEX search_terms_in_order ON search_terms (segment, dictionary, upper_bound);

-- The postings of the block with the same id.
DROP TABLE IF EXISTS search_postings;
CREATE TABLE search_postings (id INTEGER PRIMARY KEY, postings BLOB NOT NULL);

-- The accounts that changed after they were indexed. ghcache empties this table before each of its commits, so
-- a committed row means that another SQLite client wrote to the cache. is_new is 1 if the account had no document.
DROP TABLE IF EXISTS search_pending;
CREATE TABLE search_pending (account_id INTEGER PRIMARY KEY, is_new INTEGER NOT NULL);

DROP TRIGGER IF EXISTS search_account_inserted;
CREATE TRIGGER search_account_inserted AFTER INSERT ON accounts BEGIN
    INSERT INTO search_pending VALUES (new.id, 1) ON CONFLICT DO NOTHING;
END;

-- These are the columns that IndexedAccount reads.
DROP TRIGGER IF EXISTS search_account_updated;
CREATE TRIGGER search_account_updated AFTER UPDATE OF
    id, is_listed, is_gone, type, login, name, bio, company, location, language, followers, following,
    public_repos, created_at, is_status_limited, status_expires_at
ON accounts WHEN (
    new.id, new.is_listed, new.is_gone, new.type, new.login COLLATE BINARY, new.name, new.bio, new.company,
    new.location, new.language COLLATE BINARY, new.followers, new.following, new.public_repos, new.created_at,
    new.is_status_limited, new.status_expires_at
) IS NOT (
    old.id, old.is_listed, old.is_gone, old.type, old.login, old.name, old.bio, old.company, old.location,
    old.language, old.followers, old.following, old.public_repos, old.created_at, old.is_status_limited,
    old.status_expires_at
) BEGIN
    INSERT INTO search_pending VALUES (old.id, 0), (new.id, 1) ON CONFLICT DO NOTHING;
END;

DROP TRIGGER IF EXISTS search_account_deleted;
CREATE TRIGGER search_account_deleted AFTER DELETE ON accounts BEGIN
    INSERT INTO search_pending VALUES (old.id, 0) ON CONFLICT DO NOTHING;
END;

DROP TRIGGER IF EXISTS search_member_inserted;
CREATE TRIGGER search_member_inserted AFTER INSERT ON members BEGIN
    INSERT INTO search_pending VALUES (new.account_id, 0) ON CONFLICT DO NOTHING;
END;

DROP TRIGGER IF EXISTS search_member_updated;
CREATE TRIGGER search_member_updated AFTER UPDATE OF list_id, account_id, role ON members
WHEN (new.list_id, new.account_id, new.role) IS NOT (old.list_id, old.account_id, old.role) BEGIN
    INSERT INTO search_pending VALUES (old.account_id, 0), (new.account_id, 0) ON CONFLICT DO NOTHING;
END;

DROP TRIGGER IF EXISTS search_member_deleted;
CREATE TRIGGER search_member_deleted AFTER DELETE ON members BEGIN
    INSERT INTO search_pending VALUES (old.account_id, 0) ON CONFLICT DO NOTHING;
END;
