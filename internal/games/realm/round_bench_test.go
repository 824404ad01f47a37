package realm

import (
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

// BenchmarkRound times one round of a fight under the default rules, with its text, the hero's status and their saved record.
func BenchmarkRound(b *testing.B) {
	z := open(load(b, oneArea(`
		[room.pit]
		name = "The pit"
		monsters = ["ogre"]
		[monster.ogre]
		name = "an ogre"
		health = 100000
		damage = [2, 6]
		moves = ["strike", "strike", "windup", "heavy"]`)), 1, 0)
	z.Step(gametest.Epoch, game.Input{Kind: game.Enter, Hero: 1, Text: "Ann"})
	h := z.Hero(1)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		h.Health = h.MaxHealth
		for _, m := range z.Monsters {
			m.Health = m.MaxHealth - i%50*1000 // A fight in which nobody's health moves would be broken off.
		}
		for _, shown := range z.Step(gametest.Epoch, game.Input{Kind: "attack", Hero: 1}).Events {
			shown.Event.Text(shown.View)
		}
		z.Status(h)
		Game.Persistence.SaveCharacter(z, h)
	}
	if h.Health == h.MaxHealth && len(z.Monsters) == 0 {
		b.Fatal("no round was fought")
	}
}
