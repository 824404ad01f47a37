package build

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
)

func isRule(key native.Key) bool { return key.Kind.IsRule() }

// Rules returns the draft's rules, as they were before the change.
func (c *Change) Rules() *ruleset.Ruleset { return c.draft.rules }

// RuleKey returns the key of the rule that a name stands for. Formulas read the ids of rules, so they have no hyphens.
func RuleKey(kind native.Kind, name string) native.Key {
	id := idStem(kind, name)
	if kind != native.LanguageKind {
		id = strings.ReplaceAll(id, "-", "_")
	}
	return native.Key{Kind: kind, Name: id}
}

// changesRules reports whether some changed parts make it necessary to compile the rules again.
func changesRules(parts []edit.Part, realmBefore string) bool {
	return slices.ContainsFunc(parts, func(p edit.Part) bool {
		return isRule(p.Key) || p.Key == native.TheRealm && edit.SettingsOf(p.Body) != edit.SettingsOf(realmBefore)
	})
}

// Problems links some changed parts, and returns their warnings and any errors. A change to the rules can break any
// definition, so then it links the whole draft.
func (c *Change) Problems(parts []edit.Part) (problems []edit.Problem) {
	bodies := make(map[native.Key]string)
	for _, part := range parts {
		bodies[part.Key] = part.Body
	}
	body := func(key native.Key) string {
		if body, isChanged := bodies[key]; isChanged {
			return body
		}
		return c.draft.body(key)
	}
	rules := c.draft.rules
	if changesRules(parts, c.draft.body(native.TheRealm)) {
		parts = c.draft.partsAfter(parts)
		var bare *content.Realm
		bare, problems = edit.LinkRules(slices.DeleteFunc(slices.Clone(parts), func(p edit.Part) bool { return !isRule(p.Key) }), body)
		rules = bare.Catalog.Rules
	}
	_, more := edit.LinkPatch(parts, body, rules)
	seen := make(map[edit.Problem]bool)
	return slices.DeleteFunc(append(problems, more...), func(p edit.Problem) bool {
		_, isChanged := bodies[p.Key]
		isRepeat := seen[p]
		seen[p] = true
		return isRepeat || p.IsWarning && !isChanged
	})
}

// Inherits reports whether the draft's rules have a rule for which the draft has no definition of its own.
func (c *Change) Inherits(key native.Key) bool {
	_, isOwn := c.FindExact("", key.Name, key.Kind)
	return !isOwn && slices.Contains(c.RuleIDs(key.Kind), key.Name)
}

// RuleIDs lists the rules of a kind, whether they are the draft's own or inherited.
func (c *Change) RuleIDs(kind native.Kind) []string {
	switch rules := c.Rules(); kind {
	case native.ValueKind:
		return rules.Values.IDs()
	case native.EffectKind:
		return rules.Effects.IDs()
	case native.ActionKind:
		return slices.DeleteFunc(rules.Actions.IDs(), func(id string) bool { return rules.Actions.Get(id).IsImplicit })
	case native.SkillKind:
		return rules.Skills.IDs()
	case native.CallingKind:
		return rules.Callings.IDs()
	}
	return nil
}

// checkServerPhrases refuses a language that adds or changes one of the server's own phrases, with which a builder could pose as
// the server. The definition before may be nil.
func checkServerPhrases(before, after *edit.Definition) error {
	known := make(map[string]format.Phrasing)
	if before != nil {
		for _, entry := range edit.As[format.Language](before).Wording {
			known[entry.Key] = entry.Value
		}
	}
	for _, entry := range edit.As[format.Language](after).Wording {
		isServers := strings.HasPrefix(strings.ReplaceAll(entry.Key, "-", "_"), wording.ServerPrefix)
		if old, isKnown := known[entry.Key]; isServers && (!isKnown || old != entry.Value) {
			return Refuse("The phrase %s is the server's own, so only an admin can change it.", worldfile.Quote(entry.Key))
		}
	}
	return nil
}
