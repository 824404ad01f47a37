package builtin

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/shelf"
)

func belfry(t *testing.T) *content.Layout {
	t.Helper()
	world, err := shelf.LoadFS(Worlds)
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range world.Warnings {
		t.Error(warning)
	}
	return world.Layout
}

func TestTheWorldIsOnEveryShelf(t *testing.T) {
	shelf, problems := shelf.NewShelf(Worlds, "")
	if got := shelf.Get("belfry"); len(problems) > 0 || got == nil || got.Digest != belfry(t).Digest {
		t.Errorf("the built-in world is not on offer: %v", problems)
	}
}

func TestTheProseFitsAnyTerminal(t *testing.T) {
	file, err := fs.ReadFile(Worlds, "BelfryRooms.txt")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(file), "\n") {
		if len(line) > 76 || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Errorf("line %d is not ASCII within 76 columns: %q", i+1, line)
		}
	}
}

// cistern is the lair that is meant for two heroes.
const cistern = "26"

func TestTheMonstersAreFair(t *testing.T) {
	lairs := belfry(t).Lairs
	isOptional := func(l content.Lair) bool { return l.Room == cistern }
	if risk := riskAlone(slices.DeleteFunc(slices.Clone(lairs), isOptional)); risk > 1e-4 {
		t.Errorf("the winning path kills a lone hero with probability %g", risk)
	}
	if risk := riskAlone(lairs[slices.IndexFunc(lairs, isOptional):][:1]); risk < 0.5 {
		t.Errorf("the cistern kills a lone hero with probability %g only", risk)
	}
}

// riskAlone is the exact chance that a fresh hero dies fighting each in turn.
func riskAlone(lairs []content.Lair) (risk float64) {
	const heroHealth, heroDie = 100, 10
	// hero holds the probability of each amount of health.
	var hero [heroHealth + 1]float64
	hero[heroHealth] = 1
	for _, lair := range lairs {
		// rounds is indexed by the monster's health.
		rounds := make([][heroHealth + 1]float64, lair.Health+1)
		rounds[lair.Health] = hero
		for left := lair.Health; left > 0; left-- {
			for health, chance := range rounds[left] {
				for hit := 1; hit <= heroDie; hit++ {
					if hit >= left {
						rounds[0][health] += chance / heroDie
						continue
					}
					for blow := lair.MinDamage; blow <= lair.MaxDamage; blow++ {
						rounds[left-hit][max(0, health-blow)] += chance / heroDie / float64(lair.MaxDamage-lair.MinDamage+1)
					}
				}
			}
		}
		hero = rounds[0]
	}
	return hero[0]
}
