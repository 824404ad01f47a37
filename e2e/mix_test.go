//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest/well"
	"catacomb/internal/games"
	"catacomb/internal/games/adventure"
	"catacomb/internal/games/arena"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/games/descent"
	"catacomb/internal/games/realm"
)

// A pastime is how bots play one game.
type pastime struct {
	game   *game.Game
	starts []string                       // what may follow play; a guest can use the first
	outing func(dice *rand.Rand) []string // a run from start to end, or a round of a realm
	signs  map[string]string              // by deed, words that only this game tells its doer
}

// mix is every game, for the tests that play them all at once.
var mix = [...]pastime{{
	game:   catacomb.Game,
	starts: []string{"catacomb", "catacomb", "private 5", "daily"},
	outing: func(dice *rand.Rand) []string { return southEast(dice, 6) },
	signs:  map[string]string{"fights": " versus Monster ", "victories": " gold from Monster "},
}, {
	game:   descent.Game,
	starts: []string{"descent"},
	outing: func(dice *rand.Rand) (lines []string) {
		for _, move := range southEast(dice, 4) {
			lines = append(lines, move, "auto")
		}
		return append(lines, "auto", "escape")
	},
	signs: map[string]string{"fights": " you walk in on ", "victories": "The victory hardens you"},
}, {
	game:   adventure.Game,
	starts: []string{"belfry"},
	outing: func(*rand.Rand) []string {
		// The sands end it. The way north is left to those whose steps are counted, since two who take it together are told as one.
		return []string{"west", "take all", "east", "east", "east"}
	},
	signs: map[string]string{"moves": "You are at Room ", "endings": "The adventure is over"},
}, {
	game:   arena.Game,
	starts: []string{"arena survival easy"},
	outing: func(*rand.Rand) []string { return []string{"next", "next", "retire"} },
	signs:  map[string]string{"rounds": " beaten. Lost ", "retirements": "Run over: retired after"},
}, {
	game:   realm.Game,
	starts: []string{"realm"},
	outing: func(*rand.Rand) []string { return errand },
	signs:  map[string]string{"moves": "The fish market", "fights": "You attack the ", "purchases": boughtPie, "talks": "Tib says"},
}}

// southEast takes so many steps each way, in any order.
func southEast(dice *rand.Rand, steps int) []string {
	moves := slices.Repeat([]string{"east", "south"}, steps)
	dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}

// The camp is no game, and the well is not in the binary.
func TestTheMixHasEveryGame(t *testing.T) {
	for _, g := range game.All() {
		if g != games.Lobby.Game() && g != well.Game && !slices.ContainsFunc(mix[:], func(p pastime) bool { return p.game == g }) {
			t.Errorf("no bot plays %s", g.Title)
		}
	}
}

// A tally counts what bots have been told that they did, so that no game can drop out of the mix unseen.
type tally struct {
	mu     sync.Mutex
	counts map[deed]int
	stirs  [len(mix)]bool // whether each game has had a deed since the mark
}

type deed struct {
	pastime int
	name    string
}

func (d deed) String() string { return d.name + " in " + mix[d.pastime].game.Title }

// everyDeed is in the order of the mix.
var everyDeed, everySign = func() (deeds []deed, signs []string) {
	for i, p := range mix {
		for _, name := range slices.Sorted(maps.Keys(p.signs)) {
			deeds = append(deeds, deed{i, name})
			signs = append(signs, p.signs[name])
		}
	}
	return deeds, signs
}()

func (ty *tally) note(line string) {
	for i, sign := range everySign {
		if strings.Contains(line, sign) {
			ty.add(everyDeed[i])
		}
	}
}

func (ty *tally) add(d deed) {
	ty.mu.Lock()
	defer ty.mu.Unlock()
	if ty.counts == nil {
		ty.counts = make(map[deed]int)
	}
	ty.counts[d]++
	ty.stirs[d.pastime] = true
}

// mark requires every game to be played again.
func (ty *tally) mark() {
	ty.mu.Lock()
	defer ty.mu.Unlock()
	clear(ty.stirs[:])
}

// missing names each deed that has never been done, and each game that has been idle since the mark.
func (ty *tally) missing() (names []string) {
	ty.mu.Lock()
	defer ty.mu.Unlock()
	for _, d := range everyDeed {
		if ty.counts[d] == 0 {
			names = append(names, d.String())
		}
	}
	for i, stirred := range ty.stirs {
		if !stirred {
			names = append(names, "fresh play in "+mix[i].game.Title)
		}
	}
	return names
}

// await waits until nothing is missing.
func (ty *tally) await(t *testing.T) {
	t.Helper()
	var missing []string
	defer func() {
		if missing != nil {
			t.Errorf("there were no %s", strings.Join(missing, ", no "))
		}
	}()
	eventually(t, "every game is being played", func() bool {
		missing = ty.missing()
		return missing == nil || t.Failed()
	})
}

func (ty *tally) String() string {
	ty.mu.Lock()
	defer ty.mu.Unlock()
	var counts []string
	for _, d := range everyDeed {
		counts = append(counts, fmt.Sprint(ty.counts[d], " ", d))
	}
	return strings.Join(counts, ", ")
}
