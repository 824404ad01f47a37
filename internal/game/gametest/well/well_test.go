package well

import (
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

// The server registers only the games that it offers, so the test registers this one.
func init() { game.Register(Game) }

// TestTranscripts plays each script in testdata. Run it with -update to fill in the output of a new script.
func TestTranscripts(t *testing.T) { gametest.Transcripts(t, nil) }
