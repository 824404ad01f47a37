package display

import (
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// An enemyView draws the enemies that the hero is fighting.
type enemyView struct {
	painter
	enemies []game.FighterView
	width   int
}

// drawBarAndName draws one enemy, in a game whose enemies do not show what they will do.
func (v enemyView) drawBarAndName(index, barCells, gap int) {
	enemy := &v.enemies[index]
	v.putBar(enemy.Health, enemy.MaxHealth, barCells, harm)
	v.gap(gap)
	if enemy.Number > 0 {
		v.putNumber(plain, enemy.Number)
		v.put(plain, ". ")
	}
	v.put(plain, enemy.Name)
	v.endRow()
}

// drawTable gives each enemy a row, with columns for its name, its health and its plan.
func (v enemyView) drawTable() {
	nameCells, barCells, healthCells := v.columnWidths()
	for i := range v.enemies {
		enemy := &v.enemies[i]
		v.gap(1)
		v.putEnemyNumber(enemy)
		healthColumn := v.current.cells + 1 + nameCells + 1
		v.put(plain, " ", ansi.Truncate(enemy.Name, nameCells, v.glyphs.ellipsis))
		v.padTo(healthColumn)
		v.putBar(enemy.Health, enemy.MaxHealth, barCells, harm)
		v.padTo(healthColumn + healthCells + 1)
		if enemy.Dangerous {
			v.put(danger, "! ", enemy.Plan)
		} else {
			v.put(plain, "  ", enemy.Plan)
		}
		v.endRow()
	}
}

// columnWidths makes room for the whole of each plan. In a narrow window it drops the bars first, and then shortens the names.
func (v enemyView) columnWidths() (nameCells, barCells, healthCells int) {
	const (
		shortBarCells = 6
		minNameCells  = 8
	)
	planCells := 0
	for i := range v.enemies {
		enemy := &v.enemies[i]
		nameCells = max(nameCells, text.Width(enemy.Name))
		planCells = max(planCells, text.Width(enemy.Plan))
		healthCells = max(healthCells, len(strconv.Itoa(enemy.Health))+len("/")+len(strconv.Itoa(enemy.MaxHealth)))
	}
	spare := v.width - len(" >1.   ! ") - nameCells - healthCells - planCells
	if spare < 0 {
		nameCells = max(min(nameCells, minNameCells), nameCells+spare)
	}
	if spare > shortBarCells {
		barCells = shortBarCells
		healthCells += shortBarCells + 1
	}
	return nameCells, barCells, healthCells
}

// drawBrief tells each enemy's intent in one word. It adds their names and health only if each of them can have a row.
func (v enemyView) drawBrief(maxRows int) {
	for i := range v.enemies {
		enemy := &v.enemies[i]
		intent := enemy.Move
		intentTone := plain
		if enemy.Dangerous {
			intent += "!"
			intentTone = danger
		}
		if len(v.enemies) <= maxRows {
			v.endRowIfStarted()
			v.putEnemyNumber(enemy)
			v.put(plain, " ", ansi.Truncate(enemy.Name, v.width/2-2, v.glyphs.ellipsis), " ")
			v.putFraction(enemy.Health, enemy.MaxHealth)
			v.gap(1)
		} else {
			v.makeRoom(len(" .")+len(strconv.Itoa(enemy.Number))+text.Width(intent), v.width)
			v.putEnemyNumber(enemy)
		}
		v.put(intentTone, intent)
	}
	v.endRowIfStarted()
}

func (v enemyView) putEnemyNumber(enemy *game.FighterView) {
	if enemy.Targeted {
		v.put(strong, ">", strconv.Itoa(enemy.Number), ".")
	} else {
		v.put(plain, " ", strconv.Itoa(enemy.Number), ".")
	}
}
