-- Subscriptions that expand into lists, membership as intervals with roles, and a history whose ids are never reused.

DROP VIEW users;
DROP VIEW memberships;
DROP VIEW changes;

-- The search index takes over from name_key, company_key, location_key and created_year. They stay, unread, since dropping
-- a column would rewrite every row.
ALTER TABLE accounts ADD COLUMN pronouns TEXT;
ALTER TABLE accounts ADD COLUMN status TEXT;
ALTER TABLE accounts ADD COLUMN is_status_limited INTEGER;
ALTER TABLE accounts ADD COLUMN status_expires_at INTEGER;
-- Names, separated by slashes, which no name holds.
ALTER TABLE accounts ADD COLUMN top_repos TEXT;
-- When GitHub last showed it again after answering "not found".
ALTER TABLE accounts ADD COLUMN returned_at INTEGER;

CREATE INDEX missing_accounts ON accounts (id) WHERE missing_since IS NOT NULL AND NOT is_gone;

-- A signature belongs in no file.
UPDATE accounts SET avatar_url = rtrim(substr(avatar_url, 1, instr(avatar_url, 'token=') - 1), '?&')
WHERE instr(avatar_url, 'token=');

-- These could name people.
DELETE FROM settings WHERE key IN ('sync_problem', 'daemon_problem');

-- How far each --on-change command, known by a digest, has accepted the history.
CREATE TABLE hooks (command TEXT PRIMARY KEY, accepted INTEGER NOT NULL, failure TEXT) WITHOUT ROWID;

-- A pattern such as team:acme/*, or a source about @me.
CREATE TABLE subscriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL COLLATE NOCASE,
    -- It still answers to this after its owner was renamed.
    first_subject TEXT NOT NULL COLLATE NOCASE,
    owner_id INTEGER,
    owner_etag TEXT,
    origin TEXT NOT NULL,
    view INTEGER,
    synced_at INTEGER,
    problem TEXT,
    -- The kept pages of its owner's teams or repositories, as JSON.
    pages TEXT
);

INSERT INTO subscriptions (kind, subject, first_subject, origin, synced_at)
SELECT kind, '@me', '@me', 'user', max(synced_at) FROM sources
WHERE kind != 'search' AND (subject = '@me' OR id IN (SELECT source_id FROM aliases WHERE subject = '@me'))
GROUP BY kind;

INSERT INTO settings
SELECT 'viewer_id', subject_id FROM aliases JOIN sources ON id = source_id WHERE aliases.subject = '@me'
ORDER BY id DESC LIMIT 1;

DELETE FROM aliases WHERE subject = '@me';
DELETE FROM sources WHERE kind != 'search' AND subject = '@me';

CREATE TABLE lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL COLLATE NOCASE,
    subject_id INTEGER,
    -- A team's organization, its parent's subject_id, and whether it is secret.
    owner_id INTEGER,
    parent_team_id INTEGER,
    is_secret INTEGER NOT NULL DEFAULT 0,
    advertised_count INTEGER,
    subject_etag TEXT,
    -- Who asked for it by name, and the subscription whose pattern found it. At least one is set.
    origin TEXT,
    pattern_id INTEGER,
    member_count INTEGER NOT NULL DEFAULT 0,
    -- The widest view that it was seen with, and a digest of the token of its last clean reading.
    view INTEGER,
    credential TEXT,
    -- A ListState, as JSON.
    state TEXT,
    -- Where an interrupted reading goes on, and when that began.
    next_page INTEGER NOT NULL DEFAULT 1,
    reading_since INTEGER,
    watched_since INTEGER,
    synced_at INTEGER,
    retired_at INTEGER,
    -- A ListProblem as JSON, and a ListNote.
    problem TEXT,
    note TEXT,
    -- Kept pages, as JSON: of its owners or maintainers, and of the teams with access.
    leader_pages TEXT,
    grant_pages TEXT
);

INSERT INTO lists (
    id, kind, subject, subject_id, owner_id, advertised_count, subject_etag, origin, member_count, view, credential,
    state, watched_since, synced_at, problem, note)
SELECT id, kind, subject, subject_id, parent_id, advertised_count, subject_etag, iif(is_starter, 'starter', 'user'),
    member_count, is_inside_view, credential,
    iif(watching_since IS NULL, NULL, '{"watching":{"blindSpots":[]}}'),
    -- A window or a capped list has no history, so only its last reading is known.
    iif(kind IN ('users', 'search'), synced_at, coalesce(watching_since, synced_at)),
    synced_at,
    iif(problem IS NULL, NULL, '{"unspecified":{}}'),
    CASE
        WHEN note LIKE '%only part%' THEN 'capped'
        WHEN note LIKE '%first 500%' THEN 'near_cap'
        WHEN note LIKE '%first 1,000%' THEN 'search_capped'
        WHEN note LIKE '%public members%' THEN 'public_only'
        WHEN note LIKE '%lists none%' THEN 'withheld'
    END
FROM sources;

CREATE INDEX lists_by_name ON lists (kind, subject);
CREATE INDEX lists_by_subject ON lists (subject_id);

ALTER TABLE aliases RENAME COLUMN source_id TO list_id;

-- The rest of a PageOutline.
ALTER TABLE pages RENAME COLUMN source_id TO list_id;
ALTER TABLE pages ADD COLUMN first_key INTEGER;
ALTER TABLE pages ADD COLUMN last_key INTEGER;
ALTER TABLE pages ADD COLUMN standing INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pages ADD COLUMN flaw INTEGER NOT NULL DEFAULT 0;
UPDATE pages SET standing = 1 WHERE list_id IN (SELECT id FROM sources WHERE is_unsettled);

-- A row is an open interval. `since` is null for someone who was there when the watching began.
ALTER TABLE members RENAME COLUMN source_id TO list_id;
ALTER TABLE members ADD COLUMN role TEXT;
ALTER TABLE members ADD COLUMN since INTEGER;

-- The closed intervals. A new role closes one and opens the next.
CREATE TABLE past_members (
    list_id INTEGER NOT NULL,
    account_id INTEGER NOT NULL,
    contributions INTEGER,
    starred_at INTEGER,
    role TEXT,
    since INTEGER,
    until INTEGER NOT NULL,
    -- An Ending.
    ending TEXT NOT NULL
);

CREATE INDEX past_members_by_list ON past_members (list_id, until);
CREATE INDEX past_members_by_account ON past_members (account_id);

CREATE VIEW intervals AS
SELECT list_id, account_id, contributions, starred_at, role, since, NULL AS until FROM members
UNION ALL SELECT list_id, account_id, contributions, starred_at, role, since, until FROM past_members;

ALTER TABLE history RENAME TO old_history;

CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    -- When the pass that recorded it began.
    pass INTEGER,
    kind TEXT NOT NULL,
    account_id INTEGER NOT NULL,
    list_id INTEGER,
    field TEXT,
    old TEXT,
    new TEXT
);

-- Format 1 kept no passes, so each minute stands for one.
INSERT INTO history SELECT id, at, at - at % 60000, kind, account_id, source_id, field, old, new FROM old_history;
DROP TABLE old_history;

CREATE INDEX history_by_account ON history (account_id);
CREATE INDEX history_by_old_login ON history (old COLLATE NOCASE) WHERE kind = 'renamed';

-- The intervals, as far as the history tells them. Going and returning count in the lists that held the account then.
CREATE TEMP TABLE moves AS
SELECT list_id, account_id, id, at, kind FROM history WHERE kind IN ('joined', 'left')
UNION ALL
SELECT l.id, h.account_id, h.id, h.at, h.kind
FROM history h CROSS JOIN lists l
WHERE h.kind IN ('gone', 'returned') AND l.kind != 'user' AND h.at >= l.watched_since
    AND (EXISTS (SELECT 1 FROM members m WHERE m.list_id = l.id AND m.account_id = h.account_id)
        OR EXISTS (SELECT 1 FROM former_members f WHERE f.source_id = l.id AND f.account_id = h.account_id))
    AND coalesce(
        (SELECT kind = 'joined' FROM history o WHERE o.account_id = h.account_id AND o.list_id = l.id AND o.id < h.id
            ORDER BY o.id DESC),
        (SELECT kind = 'left' FROM history o WHERE o.account_id = h.account_id AND o.list_id = l.id AND o.id > h.id
            ORDER BY o.id),
        1);

CREATE TEMP TABLE steps AS
SELECT *, lag(kind) OVER stay AS kind_before, lag(at) OVER stay AS at_before, lead(id) OVER stay IS NULL AS is_last
FROM moves WINDOW stay AS (PARTITION BY list_id, account_id ORDER BY id);

INSERT INTO past_members (list_id, account_id, since, until, ending)
SELECT list_id, account_id, at_before, at, iif(kind = 'left', 'left', 'vanished') FROM steps
WHERE kind IN ('left', 'gone') AND coalesce(kind_before, 'joined') IN ('joined', 'returned') ORDER BY id;

UPDATE members SET since = steps.at FROM steps
WHERE steps.list_id = members.list_id AND steps.account_id = members.account_id
    AND is_last AND kind IN ('joined', 'returned');

-- Those who dropped out without an entry: from a window, during a baseline, or while another list still held them.
INSERT INTO past_members (list_id, account_id, since, until, ending)
SELECT l.id, a.id, s.at, coalesce(iif(has_vanished, a.missing_since, NULL), s.at, l.watched_since, a.login_since),
    iif(has_vanished, 'vanished', 'displaced')
FROM former_members f JOIN lists l ON l.id = f.source_id JOIN accounts a ON a.id = f.account_id
    LEFT JOIN steps s ON s.list_id = l.id AND s.account_id = a.id AND s.is_last
WHERE coalesce(s.kind, 'joined') = 'joined';

DROP TABLE steps;
DROP TABLE moves;
DROP TABLE former_members;
DROP TABLE sources;

-- The documented views.

CREATE VIEW users AS
SELECT id, login, type, name, company, blog, location, bio, twitter_username, hireable, site_admin, public_repos,
    followers, following,
    strftime('%Y-%m-%dT%H:%M:%SZ', created_at / 1000, 'unixepoch') AS created_at,
    strftime('%Y-%m-%dT%H:%M:%SZ', updated_at / 1000, 'unixepoch') AS updated_at,
    html_url, avatar_url, language, is_gone AS gone,
    strftime('%Y-%m-%dT%H:%M:%SZ', synced_at / 1000, 'unixepoch') AS synced_at,
    pronouns
FROM accounts;

CREATE VIEW memberships AS
SELECT l.kind || ':' || l.subject AS source, a.id, a.login, m.contributions,
    strftime('%Y-%m-%dT%H:%M:%SZ', m.starred_at / 1000, 'unixepoch') AS starred_at, m.role
FROM members m JOIN lists l ON l.id = m.list_id JOIN accounts a ON a.id = m.account_id;

CREATE VIEW past_memberships AS
SELECT l.kind || ':' || l.subject AS source, a.id, a.login, m.role,
    strftime('%Y-%m-%dT%H:%M:%SZ', m.since / 1000, 'unixepoch') AS since,
    strftime('%Y-%m-%dT%H:%M:%SZ', m.until / 1000, 'unixepoch') AS until
FROM past_members m JOIN lists l ON l.id = m.list_id JOIN accounts a ON a.id = m.account_id;

CREATE VIEW teams AS
SELECT 'team:' || t.subject AS source, t.subject_id AS id, 'team:' || p.subject AS parent, t.is_secret AS secret,
    t.member_count AS members, strftime('%Y-%m-%dT%H:%M:%SZ', t.retired_at / 1000, 'unixepoch') AS retired_at
FROM lists t LEFT JOIN lists p ON p.kind = 'team' AND p.subject_id = t.parent_team_id
WHERE t.kind = 'team';

CREATE VIEW changes AS
SELECT strftime('%Y-%m-%dT%H:%M:%SZ', h.at / 1000, 'unixepoch') AS at, h.kind, a.id, a.login,
    l.kind || ':' || l.subject AS source, h.field, h.old, h.new, h.id AS seq
FROM history h JOIN accounts a ON a.id = h.account_id LEFT JOIN lists l ON l.id = h.list_id;
