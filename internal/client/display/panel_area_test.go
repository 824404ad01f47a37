package display

import (
	"strings"
	"testing"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// exploringRealm returns the status of a hero in a realm, next to two diagonal passages that cross.
func exploringRealm() *game.Status {
	chart := &event.Map{Rows: 5, Cols: 7, Cells: make([]event.Cell, 35), Passages: true}
	chart.Cells[10] = event.Cell{Seen: true, South: true, SouthWest: true, Heroes: 1}
	chart.Cells[17] = event.Cell{Seen: true, Here: true, East: true, SouthEast: true, Down: true}
	chart.Cells[18] = event.Cell{Seen: true, SouthWest: true, Up: true}
	return &game.Status{
		Hero: "Ann", Game: game.Spec{Kind: "realm", Title: "The Fen"}, RoomName: "Landing", Area: "Reed Marsh",
		Health: 120, MaxHealth: 150, Gold: 1234, Money: "coins", Map: chart, OtherHeroes: game.OtherHeroes{Heroes: []string{"Bob"}},
		Sheet: &game.CharacterSheet{Level: 12, Experience: 450, LastLevel: 400, NextLevel: 600, Gauges: twoOfThreeBreath, HasSlots: true},
		Exits: []game.ExitView{{Direction: "southeast"}, {Direction: "down", Door: "locked hatch"}, {Direction: "punt"}},
		NPCs:  []game.ItemView{{Name: "eel", Count: 3}}, Items: []game.ItemView{{Name: "bun"}}, Wares: []game.ItemView{{Name: "cap"}},
	}
}

func TestThePanelInARealm(t *testing.T) {
	fighting, dark, greatest := exploringRealm(), exploringRealm(), exploringRealm()
	fighting.Enemies = fightingEnemies(2).Enemies
	dark.Dark = true
	dark.NPCs = nil
	dark.Items = nil
	greatest.Sheet.NextLevel = 0
	for name, c := range map[string]struct {
		status   *game.Status
		size     Size
		terminal string
		wants    []string
	}{
		"roomy": {exploringRealm(), Size{80, 24}, "xterm", []string{
			"120/150", "Breath ●●○ 2/3 Coins 1234", "Level 12 ████░", "50/200 XP", "Here Bob, eel (3), bun",
			"Exits se, d (locked hatch), punt", "Shop cap", "Area Reed Marsh", "? @↓─↑□", "╱ │", "╳",
		}},
		"ASCII":            {exploringRealm(), Size{80, 24}, "vt100", []string{"? @v-^o", "/ |", " X ", " & "}},
		"narrow":           {exploringRealm(), Size{56, 16}, "xterm", []string{"@↓─↑□", "50/200 XP", "Coins 1234"}},
		"compact":          {exploringRealm(), Size{40, 12}, "xterm", []string{"120/150 Breath ●●○", "Level 12 50/200 XP Coins 1234", "eel (3)", "Exits se"}},
		"compact and tall": {exploringRealm(), Size{40, 30}, "xterm", []string{"Exits se", "@↓─↑□"}},
		"fighting":         {fighting, Size{80, 24}, "xterm", []string{"Breath ●●○", "Level 12 50/200 XP Coins 1234", "! will land a heavy blow"}},
		"dark":             {dark, Size{80, 24}, "xterm", []string{"Here Bob, too dark to see"}},
		"last level":       {greatest, Size{80, 24}, "xterm", []string{"Level 12 450 XP"}},
	} {
		t.Run(name, func(t *testing.T) {
			words := panelText(c.status, c.size, c.terminal)
			for _, want := range c.wants {
				if !strings.Contains(words, want) {
					t.Errorf("want %q in\n%s", want, words)
				}
			}
		})
	}
}

func TestACrowdedRoomOfARealmFitsInHalfOfEveryWindow(t *testing.T) {
	s := exploringRealm()
	for range 30 {
		s.Items = append(s.Items, game.ItemView{Name: "rusty boathook"})
	}
	s.Sheet.Gear = s.Items
	for _, size := range []Size{{40, 12}, {40, 22}, {55, 15}, {56, 16}, {76, 20}, {80, 24}, {160, 50}} {
		d := terminalWith(size, "TERM=vt100")
		d.ShowStatus(s)
		rows := panelRows(d)
		for _, row := range rows {
			if len(rows) >= size.Rows/2 || len(row) >= size.Cols || row != toASCII(row) {
				t.Errorf("%v: too big, or not ASCII, in %d rows: %q", size, len(rows), row)
			}
		}
	}
}
