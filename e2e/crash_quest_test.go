//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

// firstQuest has the commands that finish the first quest of the built-in realm and sell its reward. They end in the room
// where they start. The gull takes a minute to respawn, so most heroes get no further than buying the pie.
var firstQuest = []string{
	"recall", "talk tib", "north", "up", "pull net", "wear oilskin", "up", "kill gull", "down", "down",
	"west", "buy pie", "east", "south", "talk tib", "north", "east", "sell lantern", "west", "south",
}

const boughtPie = "You buy a turnip pie"

// These are the amounts that a hero gains or spends during the quest.
const (
	coinsInOilskin  = 4
	coinsOnGull     = 8
	coinsForPie     = 4
	coinsForQuest   = 15
	coinsForLantern = 5
)

// playQuests plays the quest with one new hero after another, since each hero can earn its coins only once. It returns
// when the connection fails or stop returns true.
func (b *bot) playQuests(address string, signer ssh.Signer, round int, stop func() bool) (alive bool) {
	alive = true
	for n := 0; alive && !stop(); n++ {
		b.name = fmt.Sprintf("%s%d-%d", questHeroPrefix, round, n)
		alive = b.playOverSSH(address, signer, func() bool { return b.runCommands("play realm", "yes") && b.runCommands(firstQuest...) })
	}
	return alive
}

const questHeroPrefix = "Runner"

// A questProgress counts the steps of the quest that the server saves before it reports them to the hero.
type questProgress struct{ pies, quests, levels, sales int }

func (p questProgress) after(line string) questProgress {
	switch {
	case strings.Contains(line, boughtPie):
		p.pies++
	case strings.Contains(line, "Quest finished"):
		p.quests++
	case strings.Contains(line, "You are now level"):
		p.levels++
	case strings.Contains(line, "You sell the horn lantern"):
		p.sales++
	}
	return p
}

// auditQuests checks that each reported step was saved, and that every hero's coins and things add up.
func (l *ledger) auditQuests(db *sql.DB) {
	characters := savedCharacters(l.t, db)
	for name, told := range l.quests {
		c := characters[name]
		has := func(kind string) (n int) {
			for _, thing := range slices.Concat(c.Pack, c.Worn) {
				if thing.Kind == "town/"+kind {
					n++
				}
			}
			return n
		}
		// Finishing the quest takes the pie away and gives the lantern.
		done := c.questsDone()
		saved := questProgress{pies: has("pie") + done, quests: done, levels: max(0, c.Level-1), sales: done - has("lantern")}
		if saved.pies < told.pies || saved.quests < told.quests || saved.levels < told.levels || saved.sales < told.sales {
			l.t.Errorf("%s was told of %+v, but has %+v", name, told, c)
		}
		earned := has("oilskin")*coinsInOilskin + c.Kills*coinsOnGull + done*coinsForQuest + saved.sales*coinsForLantern
		coins := earned - saved.pies*coinsForPie
		if c.Coins != coins || max(saved.pies, has("oilskin")) > 1 || saved.sales < 0 {
			l.t.Errorf("%s has something twice, or should have %d coins: %+v", name, coins, c)
		}
	}
}
