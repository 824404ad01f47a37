package commands

import (
	"cmp"
	"strings"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

func TestHelpCoversEveryCommandOfEveryGame(t *testing.T) {
	v := vocabularyIn(games.Default.Kind, game.RulesInputState{})
	for _, g := range game.All() {
		for _, c := range tableOf(g, nil, false).commands {
			c = cmp.Or(firstCommand(v.table.commands, func(own *Command) bool { return own.Name == c.Name }), c)
			found, _ := v.findHelp(c.Name)
			if found == nil {
				t.Errorf("there is no help on %s", c.Name)
				continue
			}
			shown := wire.ForActor(wire.Report(v.helpEntries(found)...)).Text()
			_, afterUsage, hasUsage := strings.Cut(shown, v.Usage(c))
			if firstSentence := strings.SplitAfter(c.help, ". ")[0]; !hasUsage || !strings.Contains(afterUsage, firstSentence) {
				t.Errorf("help %s lacks %q or %q:\n%s", c.Name, v.Usage(c), firstSentence, shown)
			}
		}
	}
}
