package world

import (
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/games"
)

func TestLaterGravesHaveAHerosNewName(t *testing.T) {
	o := newZoneFactory(Config{})
	catacomb := games.Default.Game()
	o.fallen[catacomb] = []game.Run{{Name: "Élan"}, {Name: "Bob"}}
	o.renameFallen("élan", "Robin")
	if fallen := o.fallen[catacomb]; fallen[0].Name != "Robin" || fallen[1].Name != "Bob" {
		t.Errorf("the fallen are %+v", fallen)
	}
}
