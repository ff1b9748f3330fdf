// The peer for flips a second: six hidden decks in memory, and a move that draws from the mover's.
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const fresh = (random) => random.Shuffle([...Array(54).keys()]);

const cards = {
  name: "cards",
  disableUndo: true,
  setup: ({ ctx, random }) => ({ decks: Object.fromEntries(ctx.playOrder.map((id) => [id, fresh(random)])), last: null }),
  playerView: ({ G }) => ({ last: G.last }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    flip: {
      client: false,
      move: ({ G, playerID, random }) => {
        if (G.decks[playerID].length === 0) G.decks[playerID] = fresh(random);
        G.last = { player: playerID, card: G.decks[playerID].pop() };
      },
    },
  },
};

Server({ games: [cards], origins: false }).run({ port: { port: Number(process.argv[2]), host: "127.0.0.1" } });
