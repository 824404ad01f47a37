package build

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

// WithoutArticle returns a name without its article, whether that is in upper or lower case.
func WithoutArticle(name string) string {
	if article, rest := text.CutWord(name); rest != "" && content.WithoutArticle(strings.ToLower(article)+" ") == "" {
		return rest
	}
	return name
}

// FindExact returns the definition with an id, which is either in the area or has the form area/id. It tries the kinds in order.
func (c *Change) FindExact(area, typed string, kinds ...native.Kind) (native.Key, bool) {
	in, id, isQualified := strings.Cut(typed, "/")
	if !isQualified {
		in = area
		id = typed
	}
	for _, kind := range kinds {
		for _, name := range []string{worldfile.Fold(id), worldfile.Slug(WithoutArticle(id))} {
			key := native.Key{Kind: kind, Area: worldfile.Fold(in), Name: name}
			if kind == native.AreaKind {
				key = native.Key{Kind: kind, Area: name}
			}
			if kind.IsRule() && !isQualified {
				key.Area = ""
				// In the id of a rule, a hyphen and an underscore are the same.
				for _, marks := range [][2]string{{"-", "_"}, {"_", "-"}} {
					if !c.Has(key) {
						key.Name = strings.ReplaceAll(name, marks[0], marks[1])
					}
				}
			}
			if name != "" && c.Has(key) {
				return key, true
			}
		}
	}
	return native.Key{}, false
}

// Search returns every definition that some words could mean, by id or by name. Any matches in the area hide those elsewhere.
func (c *Change) Search(area, typed string, kinds ...native.Kind) (found []native.Key) {
	if key, isExact := c.FindExact(area, typed, kinds...); isExact {
		return []native.Key{key}
	}
	words := strings.Split(worldfile.Slug(WithoutArticle(typed)), "-")
	hint := strings.TrimSuffix(words[len(words)-1], "s")
	wanted := noun.Parse("all " + typed)
	for _, kind := range kinds {
		for key, e := range c.draft.entries[kind] {
			if hint != "" && strings.Contains(e.search, hint) {
				found = append(found, key)
			}
		}
	}
	slices.SortFunc(found, func(a, b native.Key) int { return c.draft.entry(a).place - c.draft.entry(b).place })
	found = noun.Match(wanted, found, func(key native.Key) (string, string) { return cmp.Or(key.Name, key.Area), c.Title(key) })
	for _, isLikelier := range []func(native.Key) bool{
		func(key native.Key) bool { return key.Area == area },
		func(key native.Key) bool {
			return strings.EqualFold(WithoutArticle(c.Title(key)), WithoutArticle(typed))
		},
		// The last word of a name counts for most, so "reeve" means "the reeve" and not "the reeve's key".
		func(key native.Key) bool { return strings.HasSuffix(worldfile.Slug(c.Title(key)), "-"+hint) },
	} {
		if slices.ContainsFunc(found, isLikelier) {
			found = slices.DeleteFunc(found, func(key native.Key) bool { return !isLikelier(key) })
		}
	}
	return found
}

// Find returns the one definition that some words mean. If there is none or there are several, it returns a Refusal.
func (c *Change) Find(area, typed string, kinds ...native.Kind) (native.Key, error) {
	found := c.Search(area, typed, kinds...)
	if len(found) == 1 {
		return found[0], nil
	}
	var names []string
	for _, key := range found[:min(len(found), 6)] {
		names = append(names, string(key.Kind)+" "+native.Key{Area: area}.RefTo(key).ID)
	}
	switch {
	case len(found) > 0:
		return native.Key{}, Refuse("Which do you mean by %s: %s?", typed, text.List(names, "or"))
	case len(kinds) == 1:
		const refusal = "There is no %[1]s called %[2]s. Type show %[1]ss to list them, or create %[1]s %[2]s."
		return native.Key{}, Refuse(refusal, kinds[0], typed)
	}
	return native.Key{}, Refuse("There is nothing called %s. Type show monsters, show items or show rooms to see what there is.", typed)
}
