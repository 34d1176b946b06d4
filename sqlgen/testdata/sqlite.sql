-- Create
CREATE TABLE "web"."visitors" (
  "user" TEXT NOT NULL,
  "clicks" INTEGER NOT NULL,
  PRIMARY KEY ("user")
) WITHOUT ROWID;

-- Create, with every kind and no key
CREATE TABLE "every_kind" (
  "bool" INTEGER NOT NULL,
  "int16" INTEGER NOT NULL,
  "int32" INTEGER NOT NULL,
  "int64" INTEGER NOT NULL,
  "uint64" INTEGER NOT NULL,
  "float32" REAL NOT NULL,
  "float64" REAL NOT NULL,
  "decimal" TEXT NOT NULL,
  "string" TEXT NOT NULL,
  "bytes" BLOB NOT NULL,
  "time" TEXT NOT NULL,
  "date" TEXT NOT NULL,
  "json" TEXT NOT NULL,
  "uuid" TEXT NOT NULL
);

-- Create, with columns that the database fills
CREATE TABLE "tickets" (
  "id" INTEGER NOT NULL PRIMARY KEY,
  "created" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000000Z')),
  "state" TEXT NOT NULL DEFAULT ('new'),
  "owner" TEXT,
  "title" TEXT NOT NULL,
  "price" decimal(12,2),
  UNIQUE ("title")
);

-- Create, with an identity as the key
CREATE TABLE "events" (
  "id" INTEGER NOT NULL PRIMARY KEY,
  "what" TEXT NOT NULL
);

-- Create, with a key of four columns
CREATE TABLE "all_key" (
  "a" TEXT NOT NULL,
  "b" BLOB NOT NULL,
  "c" TEXT NOT NULL,
  "d" TEXT NOT NULL,
  PRIMARY KEY ("a", "b", "c", "d")
) WITHOUT ROWID;

-- Create, with hostile names
CREATE TABLE "a.b"."x""; DROP TABLE `y`; --" (
  "?$1" INTEGER NOT NULL,
  "it's\" INTEGER NOT NULL,
  PRIMARY KEY ("?$1")
) WITHOUT ROWID;

-- CreateKeyLast
CREATE TABLE "web"."visitors" (
  "user" TEXT NOT NULL,
  "clicks" INTEGER NOT NULL,
  PRIMARY KEY ("user")
) WITHOUT ROWID;

-- Drop
DROP TABLE IF EXISTS "web"."visitors";

-- Insert
INSERT OR ABORT INTO "web"."visitors" ("user", "clicks") VALUES (?, ?);

-- Insert, three rows less the columns that the database fills
INSERT OR ABORT INTO "tickets" ("title", "price") VALUES (?, ?), (?, ?), (?, ?);

-- InsertByPosition
INSERT OR ABORT INTO "web"."visitors" VALUES (?, ?), (?, ?);

-- InsertFrom
INSERT OR ABORT INTO "web"."visitors" ("user", "clicks") SELECT "user", "clicks" FROM "staged";

-- Upsert
INSERT OR ABORT INTO "web"."visitors" ("user", "clicks") VALUES (?, ?), (?, ?) ON CONFLICT ("user") DO UPDATE SET "clicks" = excluded."clicks";

-- Upsert, all key
INSERT OR ABORT INTO "all_key" ("a", "b", "c", "d") VALUES (?, ?, ?, ?) ON CONFLICT ("a", "b", "c", "d") DO UPDATE SET "a" = excluded."a", "b" = excluded."b", "c" = excluded."c", "d" = excluded."d";

-- Upsert, with hostile names
INSERT OR ABORT INTO "a.b"."x""; DROP TABLE `y`; --" ("?$1", "it's\") VALUES (?, ?) ON CONFLICT ("?$1") DO UPDATE SET "it's\" = excluded."it's\";

-- UpsertFrom
INSERT OR ABORT INTO "web"."visitors" ("user", "clicks") SELECT "user", "clicks" FROM "staged" WHERE true ON CONFLICT ("user") DO UPDATE SET "clicks" = excluded."clicks";

-- Select
SELECT "user", "clicks" FROM "web"."visitors" ORDER BY "user";

-- Select, by two columns
SELECT "user", "clicks" FROM "web"."visitors" WHERE "user" = ? AND "clicks" = ? ORDER BY "user";

-- Exists
SELECT 1 FROM "web"."visitors" WHERE "clicks" = ? LIMIT 1;

-- Delete
DELETE FROM "web"."visitors";

-- Delete, by a column
DELETE FROM "web"."visitors" WHERE "user" = ?;

