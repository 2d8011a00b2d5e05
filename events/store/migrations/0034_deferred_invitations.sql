-- Primary data: the games whose guests are told when the creator joins, and not at the creation.
-- A row outlives its game's hold, so that a rebuild makes the same notices.

CREATE TABLE deferred_invitations (game text COLLATE "C" PRIMARY KEY);
