-- Stores sync problems as structured values, and moves the search index to its own schema (search_index.sql).

-- Drop the search indexes of formats 1 and 2.
DROP TABLE IF EXISTS search;
DROP TABLE IF EXISTS search_words;
DROP INDEX IF EXISTS accounts_by_followers;
DROP INDEX IF EXISTS accounts_by_following;
DROP INDEX IF EXISTS accounts_by_repos;
DROP INDEX IF EXISTS accounts_by_created;
DROP INDEX IF EXISTS accounts_by_language;
DROP INDEX IF EXISTS accounts_by_company;
DROP INDEX IF EXISTS accounts_by_location;
DROP INDEX IF EXISTS accounts_by_letter;
DROP INDEX IF EXISTS accounts_by_type;
DELETE FROM settings WHERE key IN ('folding_version', 'listed_count');

-- The search index derives these values itself.
ALTER TABLE accounts DROP COLUMN name_key;
ALTER TABLE accounts DROP COLUMN company_key;
ALTER TABLE accounts DROP COLUMN location_key;
ALTER TABLE accounts DROP COLUMN created_year;
ALTER TABLE accounts DROP COLUMN letter;

ALTER TABLE accounts RENAME COLUMN is_avatar_vouched TO is_avatar_version_current;

-- Format 2 stored these problems as English text. The text is kept as the detail of the structured value.
UPDATE settings SET value = json_object('errorDetail', value) WHERE key IN ('sync_problem', 'daemon_problem');

UPDATE lists SET problem = '{"unreadable":{"failure":{"retriesExhausted":{"cause":{"other":'
    || json_object('detail', json_extract(problem, '$.unreadable.reason')) || '}}}}}'
WHERE problem GLOB '{"unreadable":*' AND json_valid(problem);

UPDATE subscriptions SET problem = '{"unreadable":{"failure":{"retriesExhausted":{"cause":{"other":'
    || json_object('detail', json_extract(problem, '$.unreadable.reason')) || '}}}}}'
WHERE problem GLOB '{"unreadable":*' AND json_valid(problem);

-- The periods in which a list's stored members are partial or were not observed. reason is a ListGap.Reason, and
-- until is null while the period lasts.
CREATE TABLE list_gaps (list_id INTEGER NOT NULL, reason TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER);
CREATE INDEX list_gaps_by_list ON list_gaps (list_id, until);

-- Format 2 took a billing manager for a member. GitHub ignores the role filter for such a token, so every listed member
-- became an owner, although a member's token that is not an owner's implies a member who is not an owner. The next
-- sync must download the list in order to check the visibility.
UPDATE lists SET view = 0, note = 'public_only'
WHERE kind = 'org' AND view = 1 AND member_count > 0
    AND NOT EXISTS (SELECT 1 FROM members WHERE list_id = lists.id AND role IS NOT 'owner');
UPDATE pages SET etag = NULL WHERE list_id IN (SELECT list_id FROM members JOIN lists ON id = list_id
    WHERE note = 'public_only' AND role = 'owner');

INSERT INTO list_gaps SELECT id, note, 0, NULL FROM lists WHERE note IS NOT NULL;

INSERT INTO list_gaps SELECT id, 'forgotten_member', 0, NULL FROM lists
WHERE EXISTS (SELECT 1 FROM forgotten)
    AND EXISTS (SELECT 1 FROM pages, json_each(ids) WHERE list_id = lists.id AND value IN forgotten);

-- Earlier formats did not store when syncs ran. A sync is known only if it recorded a change, or was the first or
-- the last sync of a list. Two such syncs that are more than two days apart enclose a gap.
WITH known_syncs (at) AS (
    SELECT at FROM history UNION SELECT watched_since FROM lists UNION SELECT synced_at FROM lists
), periods AS MATERIALIZED (
    SELECT * FROM (SELECT lag(at) OVER (ORDER BY at) AS since, at AS until FROM known_syncs)
    WHERE until - since > 172800000
)
INSERT INTO list_gaps SELECT id, 'not_synced', since, until
FROM lists JOIN periods ON since >= watched_since AND until <= synced_at;

-- The periods in which a pattern was not expanded yet, or was expanded with a token that may not see all of its lists.
CREATE TABLE pattern_gaps (subscription_id INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER);
INSERT INTO pattern_gaps SELECT id, 0, iif(
    coalesce(view, 2) = 2,
    coalesce((SELECT min(watched_since) FROM lists WHERE pattern_id = subscriptions.id), synced_at), NULL)
FROM subscriptions;

-- Reader+ProfileCoverage.swift repeats the expression and the conditions of this index and of accounts_without_graphql,
-- so that SQLite can use the index.
CREATE INDEX accounts_by_profile_age ON accounts (coalesce(nullif(checked_at, 0), synced_at))
WHERE is_listed AND (synced_at IS NOT NULL OR checked_at IS NULL);

-- A list can have a name more than once, so each rename has a row. until is when a sync observed the rename. It is
-- null if that is unknown, or if the list had the name only before it was tracked.
ALTER TABLE aliases RENAME TO old_aliases;
CREATE TABLE aliases (subject TEXT NOT NULL COLLATE NOCASE, list_id INTEGER NOT NULL, until INTEGER);
CREATE INDEX aliases_by_subject ON aliases (subject);
CREATE INDEX aliases_by_list ON aliases (list_id);

-- Earlier formats did not date the rename of a list. The estimates, in order of precedence, are the rename of the
-- list's account, the retirement of the list whose name it took, and the first sync of the list that took its name.
INSERT INTO aliases SELECT a.subject, a.list_id, coalesce(
    (SELECT max(at) FROM history WHERE account_id = l.subject_id AND kind = 'renamed' AND a.subject = old
        AND l.kind IN ('user', 'followers', 'following')),
    (SELECT max(retired_at) FROM lists o WHERE o.kind = l.kind AND o.subject = l.subject AND o.id != l.id
        AND o.retired_at > l.watched_since),
    (SELECT min(watched_since) FROM lists o WHERE o.kind = l.kind AND o.subject = a.subject AND o.id != l.id
        AND o.watched_since > l.watched_since AND o.id NOT IN (SELECT list_id FROM old_aliases)))
FROM old_aliases a JOIN lists l ON l.id = a.list_id;
DROP TABLE old_aliases;

-- A list that was retired and then found again keeps its last known members in between.
CREATE TEMP TABLE retirements AS
SELECT p.list_id, p.until AS retired_at, coalesce(
    (SELECT min(since) FROM intervals i WHERE i.list_id = p.list_id AND i.since >= p.until),
    max(p.until, coalesce(l.retired_at, l.synced_at, 0))) AS returned_at
FROM (SELECT DISTINCT list_id, until FROM past_members WHERE ending = 'retired') p JOIN lists l ON l.id = p.list_id
WHERE l.retired_at IS NULL OR l.retired_at > p.until;

INSERT INTO list_gaps SELECT list_id, 'hidden', retired_at, returned_at FROM retirements;

UPDATE past_members SET until = r.returned_at, ending = 'displaced' FROM retirements r
WHERE r.list_id = past_members.list_id AND r.retired_at = until AND ending = 'retired';
DROP TABLE retirements;

-- Retiring a list no longer discards its baseline.
UPDATE lists SET state = '{"watching":{"blindSpots":[]}}'
WHERE kind = 'team' AND retired_at IS NOT NULL AND watched_since IS NOT NULL;

-- When the list's latest baseline was complete. If this is null, watched_since applies.
ALTER TABLE lists ADD COLUMN baseline_at INTEGER;

-- Whether the list was newly created at watched_since, so that it has no earlier history.
ALTER TABLE lists ADD COLUMN is_tracked_since_creation INTEGER NOT NULL DEFAULT 0;

-- The last time at which the profile was fetched before GitHub most recently returned "not found".
ALTER TABLE accounts ADD COLUMN visible_until INTEGER;
UPDATE accounts SET visible_until = synced_at WHERE missing_since IS NOT NULL;

-- Whether is_status_limited came from GitHub. A profile without an ETag came from GraphQL, and the GraphQL query
-- included the status if it included top_repos.
ALTER TABLE accounts ADD COLUMN is_availability_known INTEGER;
UPDATE accounts SET is_availability_known = 1
WHERE is_status_limited OR status IS NOT NULL OR top_repos IS NOT NULL
    OR synced_at IS NOT NULL AND etag IS NULL AND EXISTS (SELECT 1 FROM accounts WHERE top_repos IS NOT NULL);

-- A JSON array of the teams that are known not to be newly created. It is null until a token has seen every team.
ALTER TABLE subscriptions ADD COLUMN known_team_ids TEXT;
UPDATE subscriptions
SET known_team_ids = (SELECT json_group_array(subject_id) FROM lists WHERE pattern_id = subscriptions.id)
WHERE kind = 'team' AND view = 2;

-- Earlier formats did not store the visibility of a list of collaborators. The list is complete if the owner is a
-- member, which implies a personal account, or if the token could list the repository's teams. Any other list is
-- partial until its next sync, which must download the list in order to check the visibility.
UPDATE lists SET view = CASE
    WHEN EXISTS (SELECT 1 FROM accounts a JOIN members m ON m.account_id = a.id AND m.list_id = lists.id
        WHERE a.login = substr(lists.subject, 1, instr(lists.subject, '/') - 1)) THEN 2
    WHEN grant_pages IS NOT NULL THEN 1
    ELSE 0 END
WHERE kind = 'collaborators' AND watched_since IS NOT NULL;
UPDATE lists SET note = 'direct_only' WHERE kind = 'collaborators' AND view = 0;
UPDATE pages SET etag = NULL WHERE list_id IN (SELECT id FROM lists WHERE note = 'direct_only');
INSERT INTO list_gaps SELECT id, note, 0, NULL FROM lists WHERE note = 'direct_only';

-- The role with which an account joined or left. An interval starts or ends just before its change is recorded.
ALTER TABLE history ADD COLUMN role TEXT;
UPDATE history SET role = (
    SELECT role FROM (
        SELECT role, since FROM members WHERE list_id = history.list_id AND account_id = history.account_id
        UNION ALL SELECT role, since FROM past_members WHERE account_id = history.account_id AND +list_id = history.list_id)
    WHERE since <= history.at ORDER BY since DESC)
WHERE kind = 'joined' AND list_id IN (SELECT id FROM lists WHERE kind IN ('org', 'team', 'collaborators'));
UPDATE history SET role = (
    SELECT role FROM past_members
    WHERE account_id = history.account_id AND +list_id = history.list_id AND until <= history.at ORDER BY until DESC)
WHERE kind = 'left' AND list_id IN (SELECT id FROM lists WHERE kind IN ('org', 'team', 'collaborators'));

DROP VIEW changes;
CREATE VIEW changes AS
SELECT strftime('%Y-%m-%dT%H:%M:%SZ', h.at / 1000, 'unixepoch') AS at, h.kind, a.id, a.login,
    l.kind || ':' || l.subject AS source, h.field, h.old, h.new, h.id AS seq, h.role
FROM history h JOIN accounts a ON a.id = h.account_id LEFT JOIN lists l ON l.id = h.list_id;

CREATE INDEX accounts_without_graphql ON accounts (id)
WHERE is_listed AND type = 'User' AND synced_at IS NOT NULL AND is_availability_known IS NULL;

-- A backup keeps this value, so that it can be told apart from a backup of another cache.
INSERT INTO settings VALUES ('cache_id', lower(hex(randomblob(8))));
