PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE IF NOT EXISTS "old ""table""" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "the code; --" TEXT NOT NULL,
  "note" TEXT,
  "region" TEXT
);
CREATE TABLE IF NOT EXISTS "Marker" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT
);
CREATE TABLE IF NOT EXISTS "Nested" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "bundle" TEXT,
  "created" REAL NOT NULL,
  "outline" TEXT,
  "prices" TEXT NOT NULL,
  "scores" TEXT,
  "tags" TEXT NOT NULL,
  "token" TEXT NOT NULL
);
INSERT INTO Nested VALUES(1,'{"data":"AAH/","date":2865906.0,"decimal":"12.34","flag":true,"level":-1,"real":-9e999,"single":0.10000000149011612,"text":"é\n\"","url":"https://example.com/a?b=c#d","uuid":"00112233-4455-6677-8899-AABBCCDDEEFF","whole":-9223372036854775808}',2865906.0,NULL,'{"a":[{"amount":"1","unit":"EUR"}],"b":[]}',NULL,'[]','00112233-4455-6677-8899-AABBCCDDEEFF');
CREATE TABLE IF NOT EXISTS "Sample" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "data" BLOB NOT NULL,
  "date" REAL NOT NULL,
  "decimal" TEXT NOT NULL,
  "double" NOT NULL,
  "flag" INTEGER NOT NULL,
  "float" NOT NULL,
  "int" INTEGER NOT NULL,
  "int16" INTEGER NOT NULL,
  "int32" INTEGER NOT NULL,
  "int64" INTEGER NOT NULL,
  "level" INTEGER NOT NULL,
  "mood" TEXT,
  "price" TEXT NOT NULL,
  "text" TEXT NOT NULL,
  "url" TEXT NOT NULL,
  "uuid" TEXT NOT NULL
);
INSERT INTO Sample VALUES(1,X'0001ff',2865906.0,'12.34',0.5,1,0.25,7,-16,32,-9223372036854775808,10,'none','{"amount":"5","unit":"EUR"}','','https://example.com/a?b=c#d','00112233-4455-6677-8899-AABBCCDDEEFF');
CREATE TABLE IF NOT EXISTS "Sparse" (
  "rowID" INTEGER PRIMARY KEY AUTOINCREMENT,
  "data" BLOB,
  "date" REAL,
  "decimal" TEXT,
  "double",
  "flag" INTEGER,
  "int" INTEGER,
  "other" INTEGER,
  "photo" TEXT,
  "place" TEXT,
  "text" TEXT
);
INSERT INTO Sparse VALUES(1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"name":"a.png"}','{"latitude":1.0,"longitude":2.0}',NULL);
CREATE TABLE relata_layout (json TEXT NOT NULL);
INSERT INTO relata_layout VALUES(replace('{\n  "format": 1, "schema": "Values", "version": 1,\n  "enums": {\n    "Level": [10, -1],\n    "Mood": ["calm", "none", "some"]\n  },\n  "structs": {\n    "Bundle": [\n      {"id": "6dd8cfaaa77c3bf2", "name": "data", "type": "Data"},\n      {"id": "10fc90ec839f51cd", "name": "date", "type": "Date"},\n      {"id": "1632bcc95d5474b9", "name": "decimal", "type": "Decimal"},\n      {"id": "3641003543d1ae24", "name": "flag", "type": "Bool"},\n      {"id": "6d3811b65d4c29a8", "name": "level", "type": "Level?"},\n      {"id": "658f883d2135500e", "name": "real", "type": "Double"},\n      {"id": "376d50acf7e4181e", "name": "single", "type": "Float"},\n      {"id": "60e6fdd8e4b81a86", "name": "text", "type": "String"},\n      {"id": "7b26fca784b41a7f", "name": "url", "type": "URL"},\n      {"id": "71b4568140735063", "name": "uuid", "type": "UUID"},\n      {"id": "2d181aa4185b5b56", "name": "whole", "type": "Int64"}\n    ],\n    "Outline": [\n      {"id": "36f26b02d4dabf3c", "name": "parts", "type": "[Outline]", "default": []},\n      {"id": "16165f54d551d7c9", "name": "title", "type": "String"}\n    ],\n    "Price": [\n      {"id": "7ab702e84efb621a", "name": "amount", "type": "Decimal"},\n      {"id": "5371809e4dd9dbb4", "name": "currency", "storedAs": "unit", "type": "String", "default": "EUR"}\n    ],\n    "GeoPoint": [\n      {"id": "latitude", "name": "latitude", "type": "Double"},\n      {"id": "longitude", "name": "longitude", "type": "Double"}\n    ],\n    "File": [\n      {"id": "name", "name": "name", "type": "String"},\n      {"id": "url", "name": "url", "type": "URL?"}\n    ]\n  },\n  "classes": [\n    {"id": "3dcf70a75c13dac6", "name": "Legacy", "storedAs": "old \"table\"", "attributes": [\n      {"id": "1634c0755ff3b2ba", "name": "code", "storedAs": "the code; --", "type": "String"},\n      {"id": "3158b774ff3490a", "name": "note", "type": "String?"},\n      {"id": "3692111e17ba85e2", "name": "region", "type": "String?"}\n    ], "unique": [["the code; --", "region"]]},\n    {"id": "525c05c6678064b7", "name": "Marker", "attributes": []},\n    {"id": "611737afa5a4870b", "name": "Nested", "attributes": [\n      {"id": "7ec918bd97e8f91d", "name": "bundle", "type": "Bundle?"},\n      {"id": "569fb442262f0586", "name": "created", "type": "Date", "default": "now"},\n      {"id": "299dec7d4a109dca", "name": "outline", "type": "Outline?"},\n      {"id": "3767cfd7cb0e794f", "name": "prices", "type": "[String: [Price]]", "default": {}},\n      {"id": "365e4b59838b71d0", "name": "scores", "type": "[Int?]?"},\n      {"id": "6796f30326eab086", "name": "tags", "type": "[String]", "default": []},\n      {"id": "51590431041b94b1", "name": "token", "type": "UUID", "default": "random"}\n    ], "unique": [["token"]]},\n    {"id": "521b3fc54e375998", "name": "Sample", "attributes": [\n      {"id": "252d710777f134e", "name": "data", "type": "Data", "default": "AAH/"},\n      {"id": "8675a700d671249", "name": "date", "type": "Date", "default": 2865906.0},\n      {"id": "53dfa2bec1fc676a", "name": "decimal", "type": "Decimal", "default": "12.34"},\n      {"id": "3c960ed0e58fb4bd", "name": "double", "type": "Double", "default": 0.1},\n      {"id": "562db14517418623", "name": "flag", "type": "Bool", "default": true},\n      {"id": "66f8ec2f9bdfa2d8", "name": "float", "type": "Float", "default": 0.10000000149011612},\n      {"id": "2cdd3381e5315292", "name": "int", "type": "Int", "default": 7},\n      {"id": "7cbf8402ee32716c", "name": "int16", "type": "Int16", "default": -16},\n      {"id": "6b802ab3da67be13", "name": "int32", "type": "Int32", "default": 32},\n      {"id": "4ff6d741ae22820c", "name": "int64", "type": "Int64", "default": -9223372036854775808},\n      {"id": "10ba5d311f3e07b5", "name": "level", "type": "Level", "default": 10},\n      {"id": "5e4973a9ad39f18f", "name": "mood", "type": "Mood?", "default": "none"},\n      {"id": "1fc2596da2169487", "name": "price", "type": "Price", "default": {"amount": "5", "unit": "EUR"}},\n      {"id": "52abfcdf20c57611", "name": "text", "type": "String", "default": ""},\n      {"id": "52ba44b048304c4f", "name": "url", "type": "URL", "default": "https://example.com/a?b=c\u0023d"},\n      {"id": "5c5f156169b19544", "name": "uuid", "type": "UUID", "default": "00112233-4455-6677-8899-AABBCCDDEEFF"}\n    ], "indexes": [["text"]]},\n    {"id": "6a6effd06553671", "name": "Sparse", "attributes": [\n      {"id": "797159c6b3b722f6", "name": "data", "type": "Data?"},\n      {"id": "4da14eeda60a6530", "name": "date", "type": "Date?"},\n      {"id": "74eb5dff30fc7a0", "name": "decimal", "type": "Decimal?"},\n      {"id": "756ab7ba2b0a67f0", "name": "double", "type": "Double?"},\n      {"id": "2949644eb1963a0b", "name": "flag", "type": "Bool?"},\n      {"id": "605e22f372cede86", "name": "int", "type": "Int?"},\n      {"id": "6b4c3024f8978af2", "name": "other", "type": "Int?"},\n      {"id": "4a82e953e42ed8a5", "name": "photo", "type": "File?"},\n      {"id": "355d609fcac6c2fe", "name": "place", "type": "GeoPoint?"},\n      {"id": "51cf9f26a4f8a079", "name": "text", "type": "String?"}\n    ]}\n  ]\n}','\n',char(10)));
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('Sample',1);
INSERT INTO sqlite_sequence VALUES('Nested',1);
INSERT INTO sqlite_sequence VALUES('Sparse',1);
CREATE UNIQUE INDEX "relata:unique ""old """"table"""""" (""the code; --"", ""region"")" ON "old ""table""" ("the code; --", "region")
;
CREATE UNIQUE INDEX "relata:unique Nested (token)" ON "Nested" ("token");
CREATE INDEX "relata:index Sample (text)" ON "Sample" ("text");
COMMIT;
