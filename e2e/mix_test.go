//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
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

// A gamePlan describes how bots play one game.
type gamePlan struct {
	game *game.Game
	// folder has the world, unless it is built in.
	folder string
	// starts has the possible arguments of the play command. A guest can use the first one.
	starts []string
	// commands returns the commands for a whole run, or for one tour of a realm.
	commands func(dice *rand.Rand) []string
	// phrases maps each kind of action to words that only this game shows, and only to the hero who acts.
	phrases map[string]string
}

// gamePlans has a plan for every game, for the tests that play them all at once.
var gamePlans = [...]gamePlan{{
	game:     catacomb.Game,
	starts:   []string{"catacomb", "catacomb", "private 5", "daily"},
	commands: func(dice *rand.Rand) []string { return southEast(dice, 6) },
	phrases:  map[string]string{"fights": " versus Monster ", "victories": " gold from Monster "},
}, {
	game:   descent.Game,
	starts: []string{"descent"},
	commands: func(dice *rand.Rand) (lines []string) {
		for _, move := range southEast(dice, 4) {
			lines = append(lines, move, "auto")
		}
		return append(lines, "auto", "escape")
	},
	phrases: map[string]string{"fights": " you walk in on ", "victories": "The victory hardens you"},
}, {
	game:   adventure.Game,
	starts: []string{"belfry"},
	commands: func(*rand.Rand) []string {
		// The last step, onto the sands, ends the run. Bots never go north, because the failover test counts its heroes'
		// steps there, and two heroes who move together are reported in one message.
		return []string{"west", "take all", "east", "east", "east"}
	},
	phrases: map[string]string{"moves": "You are at Room ", "endings": "The adventure is over"},
}, {
	game:     arena.Game,
	starts:   []string{"arena survival easy"},
	commands: func(*rand.Rand) []string { return []string{"next", "next", "retire"} },
	phrases:  map[string]string{"rounds": " beaten. Lost ", "retirements": "Run over: retired after"},
}, {
	game:     realm.Game,
	starts:   []string{"realm"},
	commands: func(*rand.Rand) []string { return firstQuest },
	phrases:  map[string]string{"moves": "The fish market", "fights": "You attack the ", "purchases": boughtPie, "talks": "Tib says"},
}, {
	game:   realm.Game,
	folder: "../examples/drift",
	starts: []string{"drift"},
	commands: func(*rand.Rand) []string {
		return []string{"recall", "talk pilot", "east", "open locker", "take all from locker", "west"}
	},
	phrases: map[string]string{"moves": "The docking bay", "talks": "The pilot says"},
}, {
	game:     realm.Game,
	folder:   "../examples/misterio",
	starts:   []string{"misterio"},
	commands: func(*rand.Rand) []string { return []string{"recall", "hablar con la directora", "norte", "sur"} },
	phrases:  map[string]string{"moves": "El patio", "talks": "La directora dice"},
}, {
	game:   realm.Game,
	folder: "../internal/content/classic/testdata/saltings",
	starts: []string{"saltings"},
	commands: func(*rand.Rand) []string {
		return []string{"recall", "north", "list", "south", "east", "kill raker", "look"}
	},
	phrases: map[string]string{"looks": "The Weighing Yard", "moves": "The Taper Shop"},
}}

// builtInPlans is how many of the gamePlans come first, and need no folder.
const builtInPlans = 5

// mixWorlds returns a folder that has the worlds of all the gamePlans.
func mixWorlds(t *testing.T) string {
	worlds := t.TempDir()
	for _, p := range gamePlans[builtInPlans:] {
		check(t, os.CopyFS(filepath.Join(worlds, p.starts[0]), os.DirFS(p.folder)))
	}
	return worlds
}

// isOwnSpeech reports whether a line tells a hero that they have said some words, in either language of the mix.
func isOwnSpeech(line, words string) bool {
	return strings.Contains(line, "You say: "+words) || strings.Contains(line, "Dices: "+words)
}

// southEast returns the given number of steps south and the same number east, in a random order.
func southEast(dice *rand.Rand, steps int) []string {
	moves := slices.Repeat([]string{"east", "south"}, steps)
	dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}

// The camp needs no bot because it is only a lobby, and the well because it is not in the binary.
func TestTheMixHasEveryGame(t *testing.T) {
	for _, g := range game.All() {
		if g != games.Lobby.Game() && g != well.Game && !slices.ContainsFunc(gamePlans[:], func(p gamePlan) bool { return p.game == g }) {
			t.Errorf("no bot plays %s", g.Title)
		}
	}
}

// A tally counts the actions that the server has reported to bots, so a test notices if some game is not being played.
type tally struct {
	mu     sync.Mutex
	counts map[action]int
	// played says whether each game has had an action since the latest call of resetPlayed.
	played [len(gamePlans)]bool
}

type action struct {
	planIndex int
	name      string
}

func (d action) String() string { return d.name + " in " + gamePlans[d.planIndex].starts[0] }

// allActions lists the actions in the order of gamePlans, and allPhrases has the phrase of each.
var allActions, allPhrases = func() (actions []action, phrases []string) {
	for i, p := range gamePlans {
		for _, name := range slices.Sorted(maps.Keys(p.phrases)) {
			actions = append(actions, action{i, name})
			phrases = append(phrases, p.phrases[name])
		}
	}
	return actions, phrases
}()

func (ty *tally) note(line string) {
	for i, phrase := range allPhrases {
		if strings.Contains(line, phrase) {
			ty.add(allActions[i])
		}
	}
}

func (ty *tally) add(d action) {
	ty.mu.Lock()
	defer ty.mu.Unlock()
	if ty.counts == nil {
		ty.counts = make(map[action]int)
	}
	ty.counts[d]++
	ty.played[d.planIndex] = true
}

// resetPlayed makes await wait until every game has been played again.
func (ty *tally) resetPlayed() {
	ty.mu.Lock()
	defer ty.mu.Unlock()
	clear(ty.played[:])
}

// missing names each action that has never happened, and each game that has been idle since resetPlayed.
func (ty *tally) missing() (names []string) {
	ty.mu.Lock()
	defer ty.mu.Unlock()
	for _, d := range allActions {
		if ty.counts[d] == 0 {
			names = append(names, d.String())
		}
	}
	for i, played := range ty.played {
		if !played {
			names = append(names, "fresh play in "+gamePlans[i].starts[0])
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
	for _, d := range allActions {
		counts = append(counts, fmt.Sprint(ty.counts[d], " ", d))
	}
	return strings.Join(counts, ", ")
}
