CREATE TABLE grdb_migrations (identifier TEXT PRIMARY KEY);
INSERT INTO grdb_migrations VALUES ('v1');
CREATE TABLE categories (
    id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES categories ON DELETE SET NULL,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE CHECK (name <> ''));
INSERT INTO categories VALUES (5, NULL, 'secret'), (9, 5, 'Tea'), (12, 404, 'Lost');
CREATE TABLE customers (
    code TEXT PRIMARY KEY, uuid BLOB, is_active SMALLINT NOT NULL DEFAULT 1, created_at INTEGER, seen_at REAL,
    born DATE, "note # [x]" , rating TEXT DEFAULT 'PG-13' CHECK (rating IN ('G', 'PG-13', 'it''s'))) WITHOUT ROWID;
INSERT INTO customers VALUES
    ('b ', x'E621E1F8C36C495A93FC0C247A3E6E5F', 1, 1700000000123, 1700000000.5, '1937-09-19', 'x', 'G'),
    ('b', NULL, 0, NULL, NULL, '1996-07-04T02:00:00.25+02:00', 7, 'it''s');
CREATE TABLE profiles (customer_code TEXT PRIMARY KEY REFERENCES customers ON DELETE CASCADE, self TEXT);
INSERT INTO profiles VALUES ('b ', 'me');
CREATE TABLE "order details" (
    id INTEGER PRIMARY KEY, buyer TEXT NOT NULL REFERENCES customers (code), payer TEXT REFERENCES customers (code),
    price NUMERIC CHECK (price BETWEEN 0 AND 1000), quantity INT NOT NULL CHECK (quantity > 0), total AS (price * quantity),
    placed TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, CHECK (quantity < price * 100));
INSERT INTO "order details" (id, buyer, payer, price, quantity, placed) VALUES
    (0, 'b', 'b ', 14, 1, '2001-01-01 00:00:01'), (3, 'b ', NULL, 9.8, 2, '2000-12-31 23:59');
CREATE INDEX by_placed ON "order details" (placed, buyer);
CREATE INDEX cheap ON "order details" (price) WHERE price < 5;
CREATE TABLE follows (
    follower_id INT REFERENCES categories ON DELETE CASCADE, followed_id INT REFERENCES categories ON DELETE CASCADE);
INSERT INTO follows VALUES (5, 9), (5, 9), (9, 12), (9, 404);
CREATE VIEW tea AS SELECT 1;
CREATE VIRTUAL TABLE words USING fts5(text);
INSERT INTO words VALUES ('tea');
