package starter

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
)

// loadWith writes the small realm with one more line in realm.toml and one more file, and returns its rules.
func loadWith(t *testing.T, line string, file native.File) *ruleset.Ruleset {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mill")
	if err := native.Save(dir, []native.File{{Name: "village.toml", Data: village}, native.NewRealmFile(line + "\n" + string(realm))}); err != nil {
		t.Fatal(err)
	}
	if _, err := native.Add(dir, file); err != nil {
		t.Fatal(err)
	}
	if _, err := native.Add(dir, file); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("writing %s again gave %v", file.Name, err)
	}
	world, err := native.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	if len(world.Warnings) > 0 {
		t.Errorf("warnings: %v", world.Warnings)
	}
	return world.Layout.Realm.Catalog.Rules
}

func TestACopyOfTheDefaultRulesIsWhole(t *testing.T) {
	describe := func(r *ruleset.Ruleset) string {
		return fmt.Sprint(r.Values.IDs(), r.Effects.IDs(), r.Skills.IDs(), r.Callings.IDs(), r.Slots, r.Advancement.Thresholds)
	}
	copied := loadWith(t, `rules = "none"`, native.NewRulesFile(rules.Catacomb, rules.Source(rules.Catacomb)))
	if got, want := describe(copied), describe(rules.Default()); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestANewLanguageHasEveryPhraseOfItsModel(t *testing.T) {
	for _, code := range wording.Languages() {
		model := wording.BuiltIn(code)
		words := loadWith(t, `language = "xx"`, native.NewLanguageFile("xx", Language(model))).Words
		for key := range model.Phrases {
			if got, want := words.Text(key), wording.New(code, nil).Text(key); got != want {
				t.Errorf("%s of %s is %q, want %q", key, code, got, want)
			}
		}
	}
}

func TestACopyOfTheROMRulesIsWhole(t *testing.T) {
	files := fstest.MapFS{"village.toml": {Data: village}, "realm.toml": {Data: []byte("rules = \"none\"\n" + string(realm))}}
	for _, layer := range rules.Layers(rules.ROM) {
		file := native.NewRulesFile(layer, rules.Source(layer))
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	world, err := native.LoadFS(files, "mill")
	if err != nil || len(world.Warnings) > 0 {
		t.Fatal(err, world)
	}
	describe := func(r *ruleset.Ruleset) string {
		return fmt.Sprint(r.Values.IDs(), r.Effects.IDs(), r.Skills.IDs(), r.Slots, r.Advancement.Thresholds, *r.Clock)
	}
	if got, want := describe(world.Layout.Realm.Catalog.Rules), describe(rules.Classic(rules.ROM)); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}
