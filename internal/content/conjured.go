package content

import "catacomb/internal/content/ruleset"

// Conjure returns a kind of monster that is in no file, with the usual numbers for its level. It has no ID.
func Conjure(rules *ruleset.Ruleset, name string, level int) *MonsterKind {
	kind := &MonsterKind{Name: name, names: foldNames(rules.Words.Bare(name), "")}
	kind.Level = min(max(level, 1), MaxMonsterLevel)
	kind.FillFromLevel(rules)
	blank := &ruleset.Blank{Level: kind.Level}
	blank.Stats.Fit(ruleset.ContextOf(blank), rules, nil, nil)
	kind.stats = func() *ruleset.Stats { return &blank.Stats }
	return kind
}
