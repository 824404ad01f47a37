//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

// errand is the first quest of the built-in realm, and the sale of its reward. It ends where it starts.
// The gull takes a minute to come back, so most heroes get no further with the quest than the pie.
var errand = []string{
	"recall", "talk tib", "north", "up", "pull net", "wear oilskin", "up", "kill gull", "down", "down",
	"west", "buy pie", "east", "south", "talk tib", "north", "east", "sell lantern", "west", "south",
}

const boughtPie = "You buy a turnip pie"

// The coins that change hands on the errand.
const (
	coinsInOilskin = 4
	coinsOnGull    = 8
	coinsForPie    = 4
	coinsForQuest  = 15
	coinsForLamp   = 5
)

// runErrands runs the errand as one new hero after another, since each can earn its coins only once.
// It returns when the server has gone, or when it is told to stop.
func (b *bot) runErrands(address string, signer ssh.Signer, round int, stop func() bool) (alive bool) {
	alive = true
	for n := 0; alive && !stop(); n++ {
		b.name = fmt.Sprintf("%s%d-%d", errandRunner, round, n)
		alive = b.visits(address, signer, func() bool { return b.does("play realm", "yes") && b.does(errand...) })
	}
	return alive
}

const errandRunner = "Runner"

// A progress is how far a hero has come with the errand, in the steps that are saved before they are told.
type progress struct{ pies, quests, levels, sales int }

func (p progress) after(line string) progress {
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

// auditErrands finds each step that was told, and requires every runner's coins and things to add up.
func (l *ledger) auditErrands(db *sql.DB) {
	characters := savedCharacters(l.t, db)
	for name, told := range l.errands {
		c := characters[name]
		has := func(kind string) (n int) {
			for _, thing := range slices.Concat(c.Pack, c.Worn) {
				if thing.Kind == "town/"+kind {
					n++
				}
			}
			return n
		}
		done := c.questsDone() // which takes the pie, and gives the lantern
		saved := progress{pies: has("pie") + done, quests: done, levels: max(0, c.Level-1), sales: done - has("lantern")}
		if saved.pies < told.pies || saved.quests < told.quests || saved.levels < told.levels || saved.sales < told.sales {
			l.t.Errorf("%s was told of %+v, but has %+v", name, told, c)
		}
		coins := has("oilskin")*coinsInOilskin + c.Kills*coinsOnGull + done*coinsForQuest + saved.sales*coinsForLamp - saved.pies*coinsForPie
		if c.Coins != coins || max(saved.pies, has("oilskin")) > 1 || saved.sales < 0 {
			l.t.Errorf("%s has something twice, or should have %d coins: %+v", name, coins, c)
		}
	}
}
