-- Primary data: until when each player says that they are away.

CREATE TABLE away (
    player text COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    until  text COLLATE "C" NOT NULL
);
