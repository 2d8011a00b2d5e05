-- Two read models: ratings, and the totals on a profile. Both know players by id alone.

CREATE TABLE rated_games (
    position bigint PRIMARY KEY,  -- of its ending in the ledger
    game     text COLLATE "C" NOT NULL UNIQUE,
    ruleset  text COLLATE "C" NOT NULL,
    ended    text NOT NULL,
    players  text[] NOT NULL,
    ranks    integer[] NOT NULL   -- those that stand; empty when void
);
CREATE INDEX rated_games_by_ruleset ON rated_games (ruleset, position);

CREATE TABLE rating_history (
    player   text COLLATE "C" NOT NULL,
    ruleset  text COLLATE "C" NOT NULL,
    position bigint NOT NULL,
    mu       double precision NOT NULL,
    sigma    double precision NOT NULL,
    games    integer NOT NULL,
    change   integer NOT NULL,  -- in the rating as it is shown
    PRIMARY KEY (player, ruleset, position)
);

CREATE TABLE ratings (
    player      text COLLATE "C" NOT NULL,
    ruleset     text COLLATE "C" NOT NULL,
    mu          double precision NOT NULL,
    sigma       double precision NOT NULL,
    games       integer NOT NULL,
    provisional boolean NOT NULL,
    PRIMARY KEY (player, ruleset)
);
CREATE INDEX ratings_best_first ON ratings (ruleset, provisional, mu DESC, player);

CREATE TABLE profile_results (
    player  text COLLATE "C" NOT NULL,
    ruleset text COLLATE "C" NOT NULL,
    won     integer NOT NULL,
    drawn   integer NOT NULL,
    lost    integer NOT NULL,
    points  bigint NOT NULL,
    PRIMARY KEY (player, ruleset)
);

CREATE TABLE profile_opponents (
    player   text COLLATE "C" NOT NULL,
    opponent text COLLATE "C" NOT NULL,
    won      integer NOT NULL,
    drawn    integer NOT NULL,
    lost     integer NOT NULL,
    PRIMARY KEY (player, opponent)
);
CREATE INDEX profile_opponents_most_met ON profile_opponents (player, (won + drawn + lost) DESC, opponent);

-- Each player's best play of each game.
CREATE TABLE profile_plays (
    game       text COLLATE "C" NOT NULL,
    player     text COLLATE "C" NOT NULL,
    ruleset    text COLLATE "C" NOT NULL,
    seq        integer NOT NULL,
    at         text COLLATE "C" NOT NULL,
    words      text[] NOT NULL,
    score      integer NOT NULL,
    game_score integer NOT NULL,
    PRIMARY KEY (game, player)
);
CREATE INDEX profile_plays_best_first ON profile_plays (player, ruleset, score DESC, at, game);
CREATE INDEX profile_plays_by_game_score ON profile_plays (player, ruleset, game_score);
