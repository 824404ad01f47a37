// Balance plays the Descent with bots, and prints the tables of docs/developing/balance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime/debug"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/stock"
	"catacomb/internal/game"
	"catacomb/internal/games/descent"
	"catacomb/internal/games/descent/bot"
)

var (
	seeds = flag.Int("seeds", 500, "for each calling")
	only  = flag.String("only", "bots,opening,without,parties,escape,relics", "the tables to print")
)

var callings = []string{"warden", "lamplighter", "mourner"}

func main() {
	flag.Parse()
	debug.SetGCPercent(2000)
	game.Register(descent.Game)
	planner := byCalling(bot.Trial{Style: bot.Planner})
	tables := map[string]func([]bot.Tally){
		"bots":    printBots,
		"opening": printOpening,
		"without": printWithout,
		"parties": printParties,
		"escape":  printEscape,
		"relics":  printRelics,
	}
	for name := range strings.SplitSeq(*only, ",") {
		if tables[name] == nil {
			log.Fatalf("there is no table called %s", name)
		}
		tables[name](planner)
		fmt.Println()
	}
}

func tally(trial bot.Trial) bot.Tally {
	runs, err := trial.Tally(*seeds)
	if err != nil {
		log.Fatal(err)
	}
	return runs
}

func byCalling(trial bot.Trial) (tallies []bot.Tally) {
	for _, calling := range callings {
		trial.Callings = []string{calling}
		tallies = append(tallies, tally(trial))
	}
	return tallies
}

func combine(tallies []bot.Tally) bot.Tally { return slices.Concat(tallies...) }

func heading(cells ...string) {
	fmt.Printf("| %s |\n%s|\n", strings.Join(cells, " | "), strings.Repeat("|---", len(cells)))
}

func printBots(planner []bot.Tally) {
	heading("Bot", "Conquers", "Median floor", "As a warden", "Lamplighter", "Mourner")
	row := func(name string, t []bot.Tally) {
		fmt.Printf("| %s | %.1f%% | %d | %.1f%% | %.1f%% | %.1f%% |\n",
			name, combine(t).Conquests(), combine(t).MedianFloor(), t[0].Conquests(), t[1].Conquests(), t[2].Conquests())
	}
	row("Blind", byCalling(bot.Trial{Style: bot.Blind}))
	row("Reflex", byCalling(bot.Trial{Style: bot.Reflex}))
	row("Planner", planner)
}

// printOpening shows whether the first three floors tell thought from none.
func printOpening(planner []bot.Tally) {
	heading("Bot", "Passes floor 1", "Floor 2", "Floor 3")
	row := func(name string, tallies []bot.Tally) {
		runs := combine(tallies)
		fmt.Printf("| %s | %.0f%% | %.0f%% | %.0f%% |\n", name, runs.Reach(2), runs.Reach(3), runs.Reach(4))
	}
	attacker := bot.Reflex
	attacker.Guards = false
	row("Blind", byCalling(bot.Trial{Style: bot.Blind}))
	row("Reflex, but never guards", byCalling(bot.Trial{Style: attacker}))
	row("Reflex", byCalling(bot.Trial{Style: bot.Reflex}))
	row("Planner", planner)
}

func printWithout(planner []bot.Tally) {
	heading("The planner without", "Conquers", "Cut by")
	for _, lack := range []struct {
		name   string
		remove func(*bot.Style)
	}{
		{"guard", func(s *bot.Style) { s.Guards = false }},
		{"skills", func(s *bot.Style) { s.Skills = false }},
		{"items that are used up", func(s *bot.Style) { s.Items = false }},
		{"choice of target", func(s *bot.Style) { s.Targets = false }},
		{"smell", func(s *bot.Style) { s.Smells = false }},
	} {
		style := bot.Planner
		lack.remove(&style)
		conquests := combine(byCalling(bot.Trial{Style: style})).Conquests()
		fmt.Printf("| %s | %.1f%% | %.0f%% |\n", lack.name, conquests, 100-100*conquests/combine(planner).Conquests())
	}
}

func printParties(planner []bot.Tally) {
	heading("Planners", "Conquer", "Points from one hero")
	parties := [][]string{{"warden", "mourner"}, {"lamplighter", "warden"}, callings, append(slices.Clone(callings), "warden")}
	for _, party := range parties {
		conquests := tally(bot.Trial{Style: bot.Planner, Callings: party}).Conquests()
		fmt.Printf("| %s | %.1f%% | %+.1f |\n", strings.Join(party, ", "), conquests, conquests-combine(planner).Conquests())
	}
}

func printEscape([]bot.Tally) {
	heading("The reflex bot escapes", "Gold and salvage a run")
	for _, way := range []struct {
		name  string
		below int
	}{{"at once", 101}, {"when below half health", 50}, {"never", 0}} {
		style := bot.Reflex
		style.EscapesBelow = way.below
		fmt.Printf("| %s | %.0f |\n", way.name, combine(byCalling(bot.Trial{Style: style})).Banked())
	}
}

// printRelics compares each relic with an empty slot, to show that it is worth taking, and with the usual planner.
func printRelics(planner []bot.Tally) {
	heading("One slot holds, from the start", "Conquers", "Points over nothing", "Times the usual")
	style := bot.Planner
	style.SpareSlots = 1
	empty := combine(byCalling(bot.Trial{Style: style})).Conquests()
	row := func(name string, conquests float64) {
		fmt.Printf("| %s | %.1f%% | %+.1f | %.2f |\n", name, conquests, conquests-empty, conquests/combine(planner).Conquests())
	}
	row("nothing", empty)
	for _, item := range stock.Catalog.AllItems {
		if item.Slot == content.Relic {
			style := bot.Planner
			style.Relic = item.ID
			row(item.Name, combine(byCalling(bot.Trial{Style: style})).Conquests())
		}
	}
}
