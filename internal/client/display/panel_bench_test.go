package display

import (
	"testing"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

func BenchmarkRedraw(b *testing.B) {
	catacomb := exploringDescent()
	catacomb.Sheet = nil
	catacomb.Map = &event.Map{Rows: 7, Cols: 7, Cells: make([]event.Cell, 49)}
	catacomb.Map.Cells[8].Here = true
	realm := exploringRealm()
	realm.Game.Kind = catacomb.Game.Kind
	for name, status := range map[string]*game.Status{
		"catacomb": catacomb, "descent": exploringDescent(), "fight": fightingEnemies(2), "realm": realm,
	} {
		b.Run(name, func(b *testing.B) {
			d := terminalWith(Size{80, 24}, "TERM=xterm-256color")
			d.ShowStatus(status)
			b.ReportAllocs()
			for b.Loop() {
				d.drawPanel(d.screen.Pin)
			}
		})
	}
}
