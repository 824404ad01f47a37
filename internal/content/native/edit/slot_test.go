package edit

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/rules"
)

func TestEveryKeyOfARuleCanBeTypedAndReadAgain(t *testing.T) {
	find := func(kind native.Kind, typed string) (native.Key, error) {
		return native.Key{Kind: kind, Area: "a", Name: typed}, nil
	}
	for _, kind := range native.RuleKinds {
		for _, key := range Manual(kind, rules.Default()) {
			path := strings.NewReplacer("WORD", "x", "NUMBER", "1").Replace(key.Path)
			canBeSet := func(value string) bool {
				d := NewDefinition(native.Key{Kind: kind, Name: "x"})
				set := func(path, value string) bool {
					slot, rest, err := d.Slot(path)
					return err == nil && rest == "" && slot.Set(value, find) == nil
				}
				if list, _, isOutcome := strings.Cut(path, " 1 "); isOutcome {
					set(list, "Hm.")
				} else if strings.HasPrefix(path, "articles x ") {
					set("articles x definite", "the")
				}
				before := d.Body()
				if !set(path, value) {
					return false
				}
				again, err := ParseDefinition(d.Key, d.Body())
				return err == nil && d.Body() != before && again.Body() == d.Body()
			}
			if !slices.ContainsFunc([]string{"3", "yes", "definite the"}, canBeSet) {
				t.Errorf("%s %s cannot be set", kind, path)
			}
		}
	}
}
