package realm

import (
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

// BenchmarkRound times one round of a fight under the default rules, with the pulse that falls in it, its text and the hero's status.
func BenchmarkRound(b *testing.B) {
	z := open(load(b, oneArea(`
		[room.pit]
		name = "The pit"
		monsters = ["ogre"]
		[monster.ogre]
		name = "an ogre"
		health = 100000
		damage = [2, 6]
		moves = ["strike", "strike", "windup", "heavy"]`)), 1, game.Second)
	z.Step(gametest.Epoch, game.Input{Kind: game.Enter, Hero: 1, Text: "Ann"})
	h := z.Hero(1)
	blows := 0
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		h.Health = h.MaxHealth
		for _, m := range z.Monsters {
			m.Health = m.MaxHealth - i%50*1000 // A fight in which nobody's health moves would be broken off.
		}
		if h.Noncombatant {
			z.Step(z.Now, game.Input{Kind: "attack", Hero: 1})
		}
		for _, shown := range z.Step(z.Now+3*game.Second, game.Input{Kind: game.Wake}).Events {
			shown.Event.Text(shown.View)
		}
		z.Status(h)
		if h.Health < h.MaxHealth {
			blows++
		}
	}
	if blows < b.N/2 {
		b.Fatalf("the ogre struck in only %d of %d rounds", blows, b.N)
	}
}
