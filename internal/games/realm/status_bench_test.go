package realm

import (
	"testing"

	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func BenchmarkStatus(b *testing.B) {
	world, err := shelf.LoadBuiltIn(builtin.Worlds, builtin.Realm)
	if err != nil {
		b.Fatal(err)
	}
	z := open(world.Layout, 1, gametest.Pace)
	z.Step(gametest.Epoch, game.Input{Kind: game.Enter, Hero: 1, Text: "Ann"})
	b.ReportAllocs()
	for b.Loop() {
		z.Status(z.Hero(1))
	}
}
