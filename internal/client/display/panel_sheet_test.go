package display

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"catacomb/internal/client/term"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/descent"
)

var twoOfThreeBreath = []game.Gauge{{ID: "breath", Name: "breath", Value: 2, Max: 3}}

// exploringDescent returns the status of a hero in the middle of the largest floor.
func exploringDescent() *game.Status {
	chart := &event.Map{Rows: 9, Cols: 9, Cells: make([]event.Cell, 81)}
	chart.Cells[0] = event.Cell{Seen: true, Smell: 1}
	chart.SetLabel(0, "musk")
	chart.Cells[39] = event.Cell{Seen: true, Smell: 2, Mark: event.ItemMark}
	chart.SetLabel(39, "rot and sulphur")
	chart.Cells[40].Here = true
	chart.Cells[80].Exit = true
	chart.Cells[8].Mark, chart.Cells[41].Mark, chart.Cells[72].Mark = event.ShrineMark, event.TrapMark, event.PedlarMark
	chart.Cells[80].Mark = event.MonsterMark
	return &game.Status{
		Hero: "Ann", Game: game.Spec{Kind: descent.Kind}, RoomName: "floor 9, 4,4", Health: 120, MaxHealth: 150, Map: chart,
		Sheet:   &game.CharacterSheet{Gauges: twoOfThreeBreath, HasSlots: true, Gear: []game.ItemView{{Name: "short sword", Worn: true}, {Name: "bread"}}},
		Facts:   []game.Fact{game.Figure("Gold", 1234, event.Treasure), {Label: "Smell", Value: "1", Note: "frost", Figure: true, Apart: true}},
		Friends: []game.Member{{Name: "Bob", Health: 30, Place: "here", IsHere: true}, {Name: "Cy", Place: "at 1,2"}},
	}
}

// fightingEnemies returns a status in which the first enemy is targeted, and the last is dangerous.
func fightingEnemies(enemies int) *game.Status {
	s := exploringDescent()
	for n := 1; n <= enemies; n++ {
		foe := game.FighterView{Number: n, Name: "Second drowned sexton", Health: 9, MaxHealth: 120, Targeted: n == 1, Move: "strike", Plan: "will strike you for 2-4"}
		if n == enemies {
			foe.Move = "heavy"
			foe.Plan = "will land a heavy blow on you for 21-33"
			foe.Dangerous = true
		}
		s.Enemies = append(s.Enemies, foe)
	}
	return s
}

func panelRows(d *Terminal) (lines []string) {
	d.drawPanel(func(rows []term.Row) {
		for _, row := range rows {
			lines = append(lines, string(row.Text))
		}
	})
	return lines
}

// panelText returns a panel's rows, with no colour and with single spaces.
func panelText(s *game.Status, size Size, terminal string) string {
	d := terminalWith(size, "TERM="+terminal)
	d.ShowStatus(s)
	return regexp.MustCompile(` +`).ReplaceAllString(ansi.Strip(strings.Join(panelRows(d), "\n")), " ")
}

func TestThePanelOfAHeroWithACalling(t *testing.T) {
	for name, c := range map[string]struct {
		status   *game.Status
		size     Size
		terminal string
		wants    []string
	}{
		"exploring": {exploringDescent(), Size{80, 24}, "xterm", []string{
			"120/150", "Breath ●●○ 2/3", "Gold 1234", "Smell 1 frost", "Noted 4,3 rot and sulphur 0,0 musk", "Wears short sword", "Pack bread",
			"Party Bob 30, Cy fallen at 1,2", "\n 0 1 · · · · · · · + ", " *2 @ ^ ", "\n 8 $ · · · · · · · M> ", "+ shrine", "M monsters",
		}},
		"exploring in ASCII":  {exploringDescent(), Size{80, 24}, "vt100", []string{"Breath **- 2/3", " *2 @ ^ "}},
		"exploring, no map":   {exploringDescent(), Size{80, 18}, "xterm", []string{"Breath ●●○", "Noted 4,3 rot and sulphur", "Pack bread"}},
		"exploring, compact":  {exploringDescent(), Size{40, 12}, "xterm", []string{"120/150 Breath ●●○ Gold 1234", "Smell 1 frost", "4,3 rot and sulphur"}},
		"two enemies":         {fightingEnemies(2), Size{80, 24}, "xterm", []string{">1. Second drowned sexton 9/120 will strike you for 2-4", "Pack bread"}},
		"seven enemies":       {fightingEnemies(7), Size{80, 24}, "xterm", []string{"Breath ●●○", "Party Bob", "\n 7. Second drowned sexton 9/120 ! will land a heavy blow on you for 21-33"}},
		"names give way":      {fightingEnemies(2), Size{66, 24}, "vt100", []string{"2. Second drow~ 9/120 ! will land a heavy blow on you for 21-33"}},
		"two enemies, narrow": {fightingEnemies(2), Size{40, 12}, "xterm", []string{">1. Second drowned", "9/120 strike", "9/120 heavy!"}},
		"seven, compact":      {fightingEnemies(7), Size{40, 12}, "xterm", []string{"Breath ●●○", ">1.strike", "6.strike", "7.heavy!"}},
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

func TestEveryEnemyFitsInHalfOfEveryWindow(t *testing.T) {
	for _, size := range []Size{{40, 12}, {55, 15}, {56, 16}, {56, 20}, {80, 19}, {80, 24}, {160, 50}} {
		for enemies := range 8 {
			d := terminalWith(size, "TERM=vt100")
			d.ShowStatus(fightingEnemies(enemies))
			rows := panelRows(d)
			all := strings.Join(rows, "\n")
			if len(rows) >= size.Rows/2 || all != toASCII(all) {
				t.Errorf("%v: too tall, or not ASCII:\n%s", size, all)
			}
			for _, row := range rows[1:] {
				if len(row) >= size.Cols {
					t.Errorf("%v: too wide: %q", size, row)
				}
			}
			for n := 1; n <= enemies; n++ {
				if !strings.Contains(all, fmt.Sprint(n, ".")) || !strings.Contains(all, "!") {
					t.Errorf("%v: enemy %d, or the danger, is missing:\n%s", size, n, all)
				}
			}
		}
	}
}
