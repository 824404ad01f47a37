package well

import (
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func init() { game.Register(Game) }

func TestTranscripts(t *testing.T) { gametest.Transcripts(t, nil) }
