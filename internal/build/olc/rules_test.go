package olc

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/roundtrip"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// exported loads the files of the draft at a stage.
func (b *fixture) exported(stage build.Stage, name string) *content.Layout {
	b.Helper()
	files, err := b.Service.Files(b.Env.Context, b.Who, "mill", stage)
	b.must(err)
	folder := make(fstest.MapFS)
	for _, file := range files {
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	world, err := native.LoadFS(folder, name)
	b.must(err)
	return world.Layout
}

func TestRulesAreBuiltWithCommands(t *testing.T) {
	b := newFixture(t, nil)
	b.expect(
		"create value Clean Air", "Made the value clean_air.",
		"set clean air max 100 + level", "Set max of the value clean_air: 100 + level",
		"set clean_air regain -1", "Set regain of the value clean_air: -1",
		"add clean_air when_empty damage 5 tell You choke, and gasp.", `{ damage = 5, tell = "You choke, and gasp." }`,
		"create effect dizzy", "Made the effect dizzy.",
		"set dizzy changes max_clean_air -10", "Set changes.max_clean_air",
		"create item a tank", "Made the item tank.",
		"set tank use clean_air -5", "Set use.clean_air of the item tank: -5",
		"create skill hack", "Made the skill hack.",
		"add hack uses tank", "Set uses of the skill hack: mill/tank",
		`add hack outcomes effect dizzy amount "2 if resting else 1" if level > 1`, `if = "level > 1", effect = "dizzy", amount = "2 if res`,
		"add hack outcomes It works if you try.", "Set outcomes",
		"unset hack outcomes effect dizzy", "Refused: Outcomes does not have",
		"set hack outcomes 2 tone gain", "Set outcomes.2.tone",
		"create calling tech", "Made the calling tech.",
		"set tech gear tank, bread", "Set gear of the calling tech: mill/tank, bread",
		"set tech skills hack 1", "Set skills.hack",
		"set money scrip", `Set money of the realm: "scrip"`,
		"set slots implant 1", "Set slots.implant",
		"set slots neck 0", "Set slots.neck of the realm: 0",
		"set tank slot implant", "Set slot",
		"set clock", "Set clock",
		"set advancement max_level 5", "Set advancement.max_level",
		"test 6", "Refused: Type test and a level from 1 to 5",
		"set fights hit chance(90)", "Set fights.hit",
		"set realm help air Breathe it.", "Set help.air",
		"set wording no_such_order No target for {orders}.", "No target for {orders}.",
		"add without calling.mourner", "Set without",
		"show skill bash", "costs.breath = 2",
		"set skill bash cooldown 5", "Set cooldown of the skill bash: 5",
		"show skills", "It inherits strike, run, guard, cover",
		"destroy skill cover", "Refused: That is inherited. Type add without skill.cover",
		"show hack", `{ tell = "It works if you try.", tone = "gain" }`,
		"publish", "ublished",
	)
	for _, layout := range []*content.Layout{b.layout, b.exported(build.Published, "mill")} {
		r := layout.Realm.Catalog.Rules
		got := fmt.Sprint(r.Callings.IDs(), r.Words.Money(2), r.MaxLevel(), r.Clock != nil, r.Slots["neck"], r.Skills.Get("bash").FixedCost,
			"; ", layout.Realm.Catalog.Items["mill/tank"].Summary)
		if want := "[warden lamplighter tech]2 scrip5 true 02 breath; -5 Clean Air"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFaultyRuleIsRefusedAndLosesNothing(t *testing.T) {
	b := newFixture(t, nil)
	for _, line := range []string{
		"create value air", "set air max 10", "create value depth", "set depth formula air", "create value tide", "set tide formula depth",
		"create item a tank", "create item a gem", "set tank use air 5", "create skill mine", "add mine outcomes give gem",
		"set slots implant 1", "set gem slot implant",
	} {
		if said := b.do(line); strings.HasPrefix(said, "Refused") {
			t.Fatalf("%s: %s", line, said)
		}
	}
	before := b.exported(build.Latest, "mill")
	b.expect(
		"set air max 10 +", `Refused: In the value air, max:`,
		"set air max lewel", `Refused: In the value air, max: there is no value "lewel"; did you mean "level"?`,
		"set depth formula tide", `Refused: In the value tide, formula: there is a cycle`,
		"create value level", "Refused: In the value level",
		"create value air", "Refused: There is already the value air.",
		"destroy value air", "Refused: In the value depth",
		"destroy gem", "Refused: The skill mine names the item mill/gem.",
		"unset slots implant", `Refused: In the item mill/gem, there is no slot "implant"`,
		"set tank use ari 5", `Refused: In the item mill/tank, unknown key "ari"`,
		"describe {if lukc}Hm.{end}", "Refused: In the room mill/start, description:",
		"set realm language fr", `Refused: In the realm, there is no language "fr"`,
	)
	b.must(roundtrip.Compare(before, b.exported(build.Latest, "mill")))

	b.expect("destroy tide", "Destroyed the value tide.")
	if b.layout.Realm.Catalog.Rules.Values.Get("tide") != nil {
		t.Error("the draft's zone still has the value")
	}
	b.expect("undo", "tide")
	b.must(roundtrip.Compare(before, b.exported(build.Latest, "mill")))
}

func TestACopiedRealmKeepsItsRules(t *testing.T) {
	world, err := native.LoadFS(os.DirFS("../../content/native/testdata/every-key"), "sample")
	if err != nil {
		t.Fatal(err)
	}
	b := newFixture(t, world.Layout)
	b.expect("set realm title Every key", "Set title")
	pulled, err := b.Service.Pull(t.Context(), b.Who, "mill", "realm")
	b.must(err)
	outcome, err := b.Service.Push(t.Context(), b.Who, "mill", "realm", pulled)
	b.must(err)
	if outcome.Revision != 0 || !strings.Contains(pulled, "[skill.dive]") {
		t.Errorf("pushing this made revision %d:\n%s", outcome.Revision, pulled)
	}
	b.must(roundtrip.Compare(world.Layout, b.exported(build.Latest, "sample")))
	if b.layout.Realm.Program == nil || b.layout.Realm.Catalog.Rules.Words.Command("seaward") != "north" {
		t.Error("the draft's zone lacks the realm's script or its language")
	}
}

func TestOnlyAnAdminRewordsTheServer(t *testing.T) {
	b := newFixture(t, nil)
	const key = wording.ServerPrefix + "password"
	b.expect("create language fr", "Made the language fr.", "set language fr wording "+key+" Bien.", "Set wording")
	bob := store.Hero{ID: game.HeroID(wire.NewID()), Name: "Bob"}
	b.must(b.Service.Store.CreateHero(t.Context(), bob, "SHA256:bob"))
	row, err := b.Service.Store.Drafts().Named(t.Context(), "mill")
	b.must(err)
	b.must(b.Service.Store.Drafts().SetMember(t.Context(), row.ID, bob.ID, true))
	b.expect("builders give Bob all", "Bob now has the whole realm.")
	b.Who = build.Builder{ID: bob.ID, Name: "Bob"}
	b.expect(
		"set language fr wording and et", "Set wording.and",
		"set language fr wording "+key+" Password:", "Refused: The phrase",
	)
}

// Until rules were data, an item's use was stored on one line, with true for an action that has no amount.
func TestAnItemInTheOlderLayoutOpensAndIsUndone(t *testing.T) {
	b := newFixture(t, nil)
	drafts := b.Service.Store.Drafts()
	row, err := drafts.Named(t.Context(), "mill")
	b.must(err)
	part := store.Part{Name: "item mill/rum", Place: 9, New: "name = \"rum\"\nuse = { heal = 16, cure = true }\n"}
	revision := store.Revision{Number: row.Revision + 1, Hero: b.Who.ID, Author: b.Who.Name, Summary: "rum", Parts: []store.Part{part}}
	b.must(drafts.Revise(t.Context(), row.ID, revision, 1<<20))
	b.must(b.Service.Prepare(t.Context(), b.Who, "mill"))
	if got := b.layout.Realm.Catalog.Item("mill/rum").Summary; got != "heals 16, cures poison" {
		t.Errorf("the item %s", got)
	}
	b.expect("undo", "rum", "show items", "There are none here")
}
