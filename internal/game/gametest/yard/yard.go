// Package yard is a game of one room, in which a test can try rules of its own with nothing but the verbs for orders and gear.
package yard

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gametest"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/script"
)

const kind game.Kind = "yard"

func init() {
	game.Register(&game.Game{
		Title: "the yard",
		Kinds: map[game.Kind]game.Policy{kind: {Pauses: true}},
		New:   func() game.Rules { return new(yardRules) },
		Name:  func(game.Spec) string { return "the yard" },
		// This stands for the default rules. Each yard brings a catalog of its own.
		Catalog: &content.Catalog{Rules: rules.Default()},
		VocabularyFor: func(catalog *content.Catalog, _ *script.Program) *game.Vocabulary {
			return game.NewVocabulary(catalog.Rules, slices.Concat(orders.Verbs(catalog.Rules), gear.Verbs), nil)
		},
	})
}

type yardRules struct{ combat.Base }

func (*yardRules) ShowTurn(z *game.Zone, h *game.Hero)    { z.Ask(h) }
func (*yardRules) Question(*game.Zone, *game.Hero) string { return "?" }
func (*yardRules) AfterChange(z *game.Zone)               { orders.Advance(z) }

func (*yardRules) Enter(z *game.Zone, h *game.Hero) {
	h.SetCalling(z, z.Catalog.Rules.Callings.Get("tester"))
	z.ShowOthers(h, game.Arrived{Hero: h.Name, From: "north"})
}

func (*yardRules) Describe(z *game.Zone, h *game.Hero, s *game.Status) { gear.Describe(z, h, s) }

// A Yard is a stage on which the hero Ann has entered. Her calling is "tester", if the rules have it.
type Yard struct {
	*gametest.Stage
	Ann *game.Hero
}

// New opens a yard in a language. The source is TOML that extends the rules "none".
func New(t *testing.T, language, source string, catalog *content.Catalog) *Yard {
	t.Helper()
	file := decode.Position{Report: new(decode.Report)}
	id := func(ref format.Ref) string { return ref.ID }
	compiled := rules.Compile(rules.Input{
		Base: format.Choice{Word: "none"}, Language: format.Choice{Word: language},
		Rules: rules.MustDecode(t.Name(), source, 0), At: file.OnLine, Item: id, Room: id,
	})
	if problems := file.Report.Errors.Sorted(); len(problems) > 0 {
		t.Fatal(problems)
	}
	if err := catalog.Index(compiled); err != nil {
		t.Fatal(err)
	}
	layout := (&content.Layout{Rooms: []content.Room{{ID: game.OnlyRoom, Number: 1}}}).Index()
	layout.Realm = &content.Realm{Catalog: catalog}
	z := game.New(game.ZoneConfig{Spec: game.Spec{Kind: kind, World: "yard"}, World: layout, Seed: 1})
	stage := gametest.NewStage(t, z)
	stage.Do("Ann enters")
	return &Yard{stage, stage.Hero("Ann")}
}

// Reads carries out a line of a script, and returns what the heroes read.
func (y *Yard) Reads(line string) string {
	y.Helper()
	y.Out.Reset()
	y.Do(line)
	return y.Out.String()
}

// Expect carries out a line of a script, and fails the test unless the heroes read each of some phrases.
func (y *Yard) Expect(line string, phrases ...string) {
	y.Helper()
	read := y.Reads(line)
	for _, phrase := range phrases {
		if !strings.Contains(read, phrase) {
			y.Errorf("%s gave no %q:\n%s", line, phrase, read)
		}
	}
}

// Fight spawns a monster, and has Ann fight it.
func (y *Yard) Fight(monsterID string) *game.Monster {
	z := y.Zone
	m := game.NewMonster(z.Catalog.Monsters[monsterID], 0, z.Dice.Split())
	z.Monsters.Spawn(m, y.Ann.Room)
	combat.Engage(z, y.Ann)
	return m
}
