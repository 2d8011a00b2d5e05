ALTER TABLE players ADD automated boolean NOT NULL DEFAULT false;  -- it has declared itself a bot
