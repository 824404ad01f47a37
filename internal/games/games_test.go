package games

import (
	"slices"
	"testing"

	"catacomb/internal/game"
)

func TestVerbsHaveHelpAndAvoidReservedNames(t *testing.T) {
	reserved := []game.InputKind{
		game.Enter, game.Invite, game.Leave, game.Away, game.Back, game.Wake, game.Reseed, game.Reload, game.Withdraw, game.Rejoin,
	}
	for _, g := range game.All() {
		for _, verb := range g.Verbs {
			if slices.Contains(reserved, verb.InputKind()) || !verb.Hidden && (verb.Help == "" || verb.Group == "") {
				t.Errorf("%+v is misnamed, or has no help", verb)
			}
		}
	}
}
