-- API keys. A revoked key keeps its row, so that revoking the last one does not open the server.

CREATE TABLE api_key (
  -- The key's first characters, which are no secret.
  id TEXT PRIMARY KEY,
  -- SHA-256 of the whole key.
  hash TEXT NOT NULL UNIQUE,
  role TEXT NOT NULL CHECK (role IN ('play', 'read', 'admin')),
  -- Empty for an admin key.
  game TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  revoked_at INTEGER
) STRICT;
