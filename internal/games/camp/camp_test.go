package camp

import (
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func TestMain(m *testing.M) {
	game.Register(Game)
	m.Run()
}

func TestTranscripts(t *testing.T) { gametest.Transcripts(t, nil) }
