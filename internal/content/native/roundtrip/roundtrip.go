// Package roundtrip lets tests check that a realm is the same after it has been written as files and loaded again.
package roundtrip

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/script"
	"catacomb/internal/script/dg"
)

// Check writes a realm, reads it again, and returns any error or difference.
func Check(layout *content.Layout) error {
	files := make(fstest.MapFS)
	for _, file := range native.SourceOf(layout).Files() {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	again, err := native.LoadFS(files, layout.Name)
	if err != nil {
		return fmt.Errorf("its files do not load: %w", err)
	}
	return Compare(layout, again.Layout)
}

var options = cmp.Options{
	cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(content.Room{}, content.Exit{}, content.Item{}, content.MonsterKind{}),
	// A compiled script is ignored, because its source is compared.
	cmpopts.IgnoreTypes(new(script.Program)),
	cmpopts.IgnoreUnexported(dg.Program{}),
	// Skills and stats are ignored, because they are compiled from rules that are compared in their written form.
	cmpopts.IgnoreTypes(new(ruleset.Skill), ruleset.Stats{}),
	// Line numbers are ignored, because writing a realm out moves its definitions to other lines.
	cmpopts.IgnoreTypes(format.KeyLines{}, format.ScriptPosition{}),
	cmp.FilterPath(isLineNumber, cmp.Ignore()),
}

func isLineNumber(path cmp.Path) bool {
	field, isField := path.Last().(cmp.StructField)
	return isField && field.Name() == "Line" && field.Type().Kind() == reflect.Int
}

// Compare returns the first difference between two realms, other than in their digests and the order of their parts.
func Compare(want, got *content.Layout) error {
	wants := partsOf(want)
	gots := partsOf(got)
	for i := range min(len(wants), len(gots)) {
		if !cmp.Equal(wants[i].value, gots[i].value, options) {
			return fmt.Errorf("%s differs (-want +got):\n%s", wants[i].name, cmp.Diff(wants[i].value, gots[i].value, options))
		}
	}
	if len(wants) != len(gots) {
		return fmt.Errorf("there are %d parts, want %d", len(gots), len(wants))
	}
	return nil
}

type part struct {
	name  string
	value any
}

func partsOf(l *content.Layout) []part {
	realm := l.Realm
	parts := []part{{"the realm", []string{l.Name, l.Title, string(l.Start().ID), realm.Welcome, realm.Credits, realm.Licence}}}
	source := native.SourceOf(l)
	parts = append(parts, part{"realm.toml", source.Realm}, part{"the languages", source.Languages})
	for i := range l.Rooms {
		parts = append(parts, part{"room " + string(l.Rooms[i].ID), &l.Rooms[i]})
	}
	for _, area := range realm.Areas {
		parts = append(parts, part{"area " + area.ID, area})
	}
	for id, monster := range realm.Catalog.Monsters {
		parts = append(parts, part{"monster " + id, monster})
	}
	for id, item := range realm.Catalog.Items {
		parts = append(parts, part{"item " + id, item})
	}
	for _, shop := range realm.Shops {
		parts = append(parts, part{"shop " + shop.ID + " of " + shop.Keeper, shop})
	}
	for _, quest := range realm.Quests {
		parts = append(parts, part{"quest " + quest.ID, quest})
	}
	for id, trigger := range realm.Triggers {
		parts = append(parts, part{"trigger " + id, trigger})
	}
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.name, b.name) })
	return parts
}
