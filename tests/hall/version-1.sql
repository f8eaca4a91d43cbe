-- A hall's file of version 1. Every later version must open it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE names (key TEXT PRIMARY KEY, spelling TEXT NOT NULL, person TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "names" VALUES('anna','Anna','anna');
INSERT INTO "names" VALUES('anya','Anya','anna');
INSERT INTO "names" VALUES('boris','Boris','boris');
INSERT INTO "names" VALUES('gleb','Gleb','gleb');
INSERT INTO "names" VALUES('vera','Vera','vera');
CREATE TABLE results (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, table_name TEXT NOT NULL, evening TEXT NOT NULL,
    heard TEXT NOT NULL, struck INTEGER NOT NULL DEFAULT 0,
    change INTEGER, winner TEXT, pairs_a INTEGER, pairs_b INTEGER, players TEXT, confirmed INTEGER, sure INTEGER
);
INSERT INTO "results" VALUES(1,'m1','window','2031-05-17','2031-05-17',0,1,'A',6,1,'["Anna", "Boris", "Vera", "Gleb"]',1,1);
INSERT INTO "results" VALUES(2,'m2','window','2031-05-17','2031-05-17',0,2,'A',6,2,'["Anya", "Boris", "Vera", "Gleb"]',1,1);
CREATE TABLE tables (name TEXT PRIMARY KEY, hidden INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "tables" VALUES('window',0);
CREATE INDEX by_evening ON results (evening);
CREATE INDEX by_table ON results (table_name, heard);
COMMIT;
