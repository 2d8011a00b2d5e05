-- Primary data: the invitations that their guests have declined.

CREATE TABLE declines (
    stream        text COLLATE "C" NOT NULL,
    player        text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    in_tournament boolean NOT NULL,
    invitation    integer NOT NULL,  -- the `seq` of the event that invited them; a later one is a fresh invitation
    at            text COLLATE "C" NOT NULL,
    PRIMARY KEY (stream, player)
);
CREATE INDEX declines_by_player ON declines (player);
