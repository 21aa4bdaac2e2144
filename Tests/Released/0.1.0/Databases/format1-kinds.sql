PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE IF NOT EXISTS "Badge" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "hubID" INTEGER NOT NULL REFERENCES "Hub" ("rowID")
);
CREATE TABLE IF NOT EXISTS "Hub" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "label" INTEGER NOT NULL,
  "favoriteID" INTEGER REFERENCES "Spoke" ("rowID") ON DELETE SET NULL,
  "prizeID" INTEGER REFERENCES "Spoke" ("rowID") ON DELETE SET NULL
);
INSERT INTO Hub VALUES(1,0,NULL,NULL);
CREATE TABLE IF NOT EXISTS "Note" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "partID" INTEGER NOT NULL REFERENCES "Part" ("rowID")
);
CREATE TABLE IF NOT EXISTS "Part" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "hubID" INTEGER NOT NULL REFERENCES "Hub" ("rowID"),
  "hubIDPosition" INTEGER
);
CREATE TABLE IF NOT EXISTS "Pin" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "hubID" INTEGER NOT NULL REFERENCES "Hub" ("rowID")
);
CREATE TABLE IF NOT EXISTS "Spoke" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "label" INTEGER NOT NULL,
  "guardianID" INTEGER REFERENCES "Hub" ("rowID") ON DELETE SET NULL,
  "ignorerID" INTEGER REFERENCES "Hub" ("rowID") ON DELETE SET NULL,
  "looseHubID" INTEGER REFERENCES "Hub" ("rowID") ON DELETE SET NULL,
  "ownerID" INTEGER REFERENCES "Hub" ("rowID") ON DELETE SET NULL,
  "ownerIDPosition" INTEGER,
  "parentID" INTEGER REFERENCES "Spoke" ("rowID") ON DELETE SET NULL,
  "partnerID" INTEGER REFERENCES "Hub" ("rowID") ON DELETE SET NULL,
  "previousID" INTEGER REFERENCES "Spoke" ("rowID") ON DELETE SET NULL
);
INSERT INTO Spoke VALUES(1,1,NULL,NULL,NULL,1,2,NULL,1,NULL);
INSERT INTO Spoke VALUES(2,2,NULL,NULL,NULL,1,1,NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "Hub_kept" (
  "ownerID" INTEGER NOT NULL REFERENCES "Hub" ("rowID") ON DELETE CASCADE,
  "targetID" INTEGER NOT NULL REFERENCES "Spoke" ("rowID") ON DELETE CASCADE,
  PRIMARY KEY ("ownerID", "targetID")
) WITHOUT ROWID;
INSERT INTO Hub_kept VALUES(1,1);
INSERT INTO Hub_kept VALUES(1,2);
CREATE TABLE IF NOT EXISTS "Hub_watched" (
  "ownerID" INTEGER NOT NULL REFERENCES "Hub" ("rowID") ON DELETE CASCADE,
  "targetID" INTEGER NOT NULL REFERENCES "Spoke" ("rowID") ON DELETE CASCADE,
  "targetPosition" INTEGER,
  PRIMARY KEY ("ownerID", "targetID")
) WITHOUT ROWID;
INSERT INTO Hub_watched VALUES(1,2,1);
INSERT INTO Hub_watched VALUES(1,1,2);
CREATE TABLE IF NOT EXISTS "Spoke_followers" (
  "ownerID" INTEGER NOT NULL REFERENCES "Spoke" ("rowID") ON DELETE CASCADE,
  "targetID" INTEGER NOT NULL REFERENCES "Spoke" ("rowID") ON DELETE CASCADE,
  PRIMARY KEY ("ownerID", "targetID")
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS "Spoke_peers" (
  "ownerID" INTEGER NOT NULL REFERENCES "Spoke" ("rowID") ON DELETE CASCADE,
  "targetID" INTEGER NOT NULL REFERENCES "Hub" ("rowID") ON DELETE CASCADE,
  "targetPosition" INTEGER,
  "ownerPosition" INTEGER,
  PRIMARY KEY ("ownerID", "targetID")
) WITHOUT ROWID;
INSERT INTO Spoke_peers VALUES(1,1,1,2);
INSERT INTO Spoke_peers VALUES(2,1,1,1);
CREATE TABLE IF NOT EXISTS "Spoke_sharers" (
  "ownerID" INTEGER NOT NULL REFERENCES "Spoke" ("rowID") ON DELETE CASCADE,
  "targetID" INTEGER NOT NULL REFERENCES "Hub" ("rowID") ON DELETE CASCADE,
  PRIMARY KEY ("ownerID", "targetID")
) WITHOUT ROWID;
CREATE TABLE relata_layout (json TEXT NOT NULL);
INSERT INTO relata_layout VALUES(replace('{\n  "format": 1, "schema": "Kinds", "version": 1,\n  "classes": [\n    {"id": "2a8dffdae2399e26", "name": "Badge", "attributes": []},\n    {"id": "3f0e3878c76a68a8", "name": "Hub", "attributes": [\n      {"id": "7367587d51f32ec6", "name": "label", "type": "Int", "default": 0}\n    ]},\n    {"id": "234a5ffefebb24e4", "name": "Note", "attributes": []},\n    {"id": "51752b4424a34c8a", "name": "Part", "attributes": []},\n    {"id": "2ffc2ebdcc8c70a5", "name": "Pin", "attributes": []},\n    {"id": "7141730feaf0be76", "name": "Spoke", "attributes": [\n      {"id": "3f5633f637b048fb", "name": "label", "type": "Int", "default": 0}\n    ]}\n  ],\n  "relations": [\n    {"owner": "Badge", "target": "Hub", "storedAs": "hubID", "exclusive": true,\n      "end": {"id": "3b1c8d5da354fa72", "name": "hub", "links": "required", "deleteRule": "cascade"},\n      "inverse": {"id": "2aaddbaf392dbeea", "name": "badge", "links": "optional", "deleteRule": "cascade"}},\n    {"owner": "Hub", "target": "Spoke", "storedAs": "favoriteID",\n      "end": {"id": "7dbd9edfa88da583", "name": "favorite", "links": "optional"}},\n    {"owner": "Hub", "target": "Spoke", "storedAs": "Hub_kept", "exclusive": true,\n      "end": {"id": "5805f78185a3fb69", "name": "kept", "links": "many", "deleteRule": "deny"}},\n    {"owner": "Hub", "target": "Spoke", "storedAs": "prizeID", "exclusive": true,\n      "end": {"id": "389cc66417843aa2", "name": "prize", "links": "optional", "deleteRule": "cascade"}},\n    {"owner": "Hub", "target": "Spoke", "storedAs": "Hub_watched",\n      "end": {"id": "53b22a3c1322f8c", "name": "watched", "links": "many", "ordered": true}},\n    {"owner": "Note", "target": "Part", "storedAs": "partID",\n      "end": {"id": "4baa5e03ddfb636f", "name": "part", "links": "required"}},\n    {"owner": "Part", "target": "Hub", "storedAs": "hubID",\n      "end": {"id": "5918bc07a8301b3a", "name": "hub", "links": "required"},\n      "inverse": {"id": "340c31a462c30668", "name": "parts", "links": "many", "deleteRule": "cascade", "ordered": true}},\n    {"owner": "Pin", "target": "Hub", "storedAs": "hubID",\n      "end": {"id": "4954e052e9c8ab7a", "name": "hub", "links": "required"},\n      "inverse": {"id": "5a545c22fc48ae3c", "name": "pins", "links": "many", "deleteRule": "deny"}},\n    {"owner": "Spoke", "target": "Spoke", "storedAs": "Spoke_followers",\n      "end": {"id": "7ac0ca41d20f6723", "name": "followers", "links": "many"},\n      "inverse": {"id": "5d341657f360ec71", "name": "follows", "links": "many"}},\n    {"owner": "Spoke", "target": "Hub", "storedAs": "guardianID",\n      "end": {"id": "2c0361d89cd5a2a", "name": "guardian", "links": "optional"},\n      "inverse": {"id": "5f450507839b7652", "name": "guarded", "links": "many", "deleteRule": "deny"}},\n    {"owner": "Spoke", "target": "Hub", "storedAs": "ignorerID",\n      "end": {"id": "457c1aa81be7fd98", "name": "ignorer", "links": "optional"},\n      "inverse": {"id": "130ffdd5c4ce646f", "name": "ignored", "links": "many", "deleteRule": "noAction"}},\n    {"owner": "Spoke", "target": "Hub", "storedAs": "looseHubID",\n      "end": {"id": "6f7bdd2c97f8d16d", "name": "looseHub", "links": "optional"},\n      "inverse": {"id": "2d6196597612746b", "name": "loose", "links": "many"}},\n    {"owner": "Spoke", "target": "Hub", "storedAs": "ownerID",\n      "end": {"id": "3b5520c0694ed8a0", "name": "owner", "links": "optional"},\n      "inverse": {"id": "1beabf9f0fe6a14c", "name": "owned", "links": "many", "deleteRule": "cascade", "ordered": true}},\n    {"owner": "Spoke", "target": "Spoke", "storedAs": "parentID",\n      "end": {"id": "a4de3f97c742fc0", "name": "parent", "links": "optional"},\n      "inverse": {"id": "713692875f6eca89", "name": "children", "links": "many", "deleteRule": "cascade"}},\n    {"owner": "Spoke", "target": "Hub", "storedAs": "partnerID", "exclusive": true,\n      "end": {"id": "b6aa5b62ec1bd00", "name": "partner", "links": "optional", "deleteRule": "deny"},\n      "inverse": {"id": "3a82d746d65a6d39", "name": "partner", "links": "optional"}},\n    {"owner": "Spoke", "target": "Hub", "storedAs": "Spoke_peers",\n      "end": {"id": "eeceece99502dba", "name": "peers", "links": "many", "ordered": true},\n      "inverse": {"id": "5c483908d4fbd8f9", "name": "peers", "links": "many", "ordered": true}},\n    {"owner": "Spoke", "target": "Spoke", "storedAs": "previousID", "exclusive": true,\n      "end": {"id": "2aed8c19441008ab", "name": "previous", "links": "optional"},\n      "inverse": {"id": "2bb46120aafdc79e", "name": "next", "links": "optional", "deleteRule": "cascade"}},\n    {"owner": "Spoke", "target": "Hub", "storedAs": "Spoke_sharers",\n      "end": {"id": "5bc45c9e371fb7e4", "name": "sharers", "links": "many"},\n      "inverse": {"id": "40e4e333b89b2e77", "name": "shared", "links": "many", "deleteRule": "cascade"}}\n  ]\n}','\n',char(10)));
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('Hub',1);
INSERT INTO sqlite_sequence VALUES('Spoke',3);
CREATE UNIQUE INDEX "relata:unique Badge (hubID)" ON "Badge" ("hubID");
CREATE INDEX "relata:index Hub (favoriteID)" ON "Hub" ("favoriteID");
CREATE UNIQUE INDEX "relata:unique Hub (prizeID)" ON "Hub" ("prizeID");
CREATE INDEX "relata:index Note (partID)" ON "Note" ("partID");
CREATE INDEX "relata:index Part (hubID, hubIDPosition)" ON "Part" ("hubID", "hubIDPosition");
CREATE INDEX "relata:index Pin (hubID)" ON "Pin" ("hubID");
CREATE INDEX "relata:index Spoke (guardianID)" ON "Spoke" ("guardianID");
CREATE INDEX "relata:index Spoke (ignorerID)" ON "Spoke" ("ignorerID");
CREATE INDEX "relata:index Spoke (looseHubID)" ON "Spoke" ("looseHubID");
CREATE INDEX "relata:index Spoke (ownerID, ownerIDPosition)" ON "Spoke" ("ownerID", "ownerIDPosition");
CREATE INDEX "relata:index Spoke (parentID)" ON "Spoke" ("parentID");
CREATE UNIQUE INDEX "relata:unique Spoke (partnerID)" ON "Spoke" ("partnerID");
CREATE UNIQUE INDEX "relata:unique Spoke (previousID)" ON "Spoke" ("previousID");
CREATE UNIQUE INDEX "relata:unique Hub_kept (targetID)" ON "Hub_kept" ("targetID");
CREATE INDEX "relata:index Hub_watched (targetID)" ON "Hub_watched" ("targetID");
CREATE INDEX "relata:index Hub_watched (ownerID, targetPosition)" ON "Hub_watched" ("ownerID", "targetPosition");
CREATE INDEX "relata:index Spoke_followers (targetID)" ON "Spoke_followers" ("targetID");
CREATE INDEX "relata:index Spoke_peers (targetID, ownerPosition)" ON "Spoke_peers" ("targetID", "ownerPosition");
CREATE INDEX "relata:index Spoke_peers (ownerID, targetPosition)" ON "Spoke_peers" ("ownerID", "targetPosition");
CREATE INDEX "relata:index Spoke_sharers (targetID)" ON "Spoke_sharers" ("targetID");
COMMIT;
