package olc

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// nextRuleSteps has the advice that is shown after a rule of each kind is created. ID stands for the new id.
var nextRuleSteps = map[native.Kind]string{
	native.ValueKind:    "Type set ID max 100 to make it a gauge, or set ID start 10.",
	native.EffectKind:   "Type set ID seconds 60, and set ID changes VALUE 5.",
	native.ActionKind:   "Type add ID outcomes change VALUE amount amount.",
	native.SkillKind:    "Type set ID for everyone, and add ID outcomes tell It works.",
	native.CallingKind:  "Type set ID skills SKILL 1, and add ID gear ITEM.",
	native.LanguageKind: "Type set realm language ID, and set language ID wording KEY TEXT.",
}

func (env *Env) createRule(kind native.Kind, name string) error {
	key := build.RuleKey(kind, name)
	return env.change(func(c *build.Change) (string, error) {
		if twin, exists := c.FindExact("", name, kind); exists {
			env.nextSubject = twin
			return "", build.Refuse("There is already %s.", env.label(twin))
		}
		advice := strings.ReplaceAll(nextRuleSteps[kind], "ID", key.Name)
		if c.Inherits(key) {
			advice = "The rules already have one, so it keeps every key that you do not set."
		}
		c.Put(key, edit.NewDefinition(key))
		env.setSubject(c, key)
		// A skill's name is the one word that players type, so it is left as its id.
		isNamed := kind != native.SkillKind && edit.HasKey(kind, "name") && strings.ReplaceAll(key.Name, "_", " ") != name
		if isNamed {
			if _, err := env.changeKeyOf(c, key, "name", setTo(build.WithoutArticle(name))); err != nil {
				return "", err
			}
		}
		return fmt.Sprintf("Made the %s. %s", key, advice), nil
	})
}

// inheritedRule returns the inherited rule that a line starts with, as in "skill bash", or the zero Key.
func inheritedRule(c *build.Change, line string) native.Key {
	kind, rest := cutFirst(line)
	id, _ := cutFirst(rest)
	if key := (native.Key{Kind: native.Kind(kind), Name: id}); c.Inherits(key) {
		return key
	}
	return native.Key{}
}

// overrideInherited gives the draft its own definition of the inherited rule that a line starts with, so that keys can be set in it.
func overrideInherited(c *build.Change, line string) {
	if key := inheritedRule(c, line); key.Kind != "" {
		c.Put(key, edit.NewDefinition(key))
	}
}

func showInherited(key native.Key) []event.Block {
	advice := event.Lines(fmt.Sprintf("It is inherited. Type set %s KEY VALUE to change a key, or add without %s.%s to leave it out.",
		key, key.Kind, key.Name))
	heading := event.Heading("The " + key.String() + ", in the default rules:")
	if d := edit.Inherited(key); d != nil {
		return []event.Block{heading, event.Lines(indent(d.Body())), advice}
	}
	return []event.Block{advice}
}

// listRules lists the draft's own rules of a kind, and then those that it inherits.
func listRules(c *build.Change, kind native.Kind) (blocks []event.Block) {
	var rows [][]event.Choice
	for _, key := range c.Keys(func(key native.Key) bool { return key.Kind == kind }) {
		rows = append(rows, []event.Choice{{Label: key.Name, Line: "show " + key.String()}, {Label: c.Title(key)}})
	}
	if rows == nil {
		blocks = append(blocks, event.Lines(fmt.Sprintf("The realm has none of its own. Type create %s NAME to make one.", kind)))
	} else {
		blocks = append(blocks, event.Table(rows))
	}
	inherited := slices.DeleteFunc(c.RuleIDs(kind), func(id string) bool { return !c.Inherits(native.Key{Kind: kind, Name: id}) })
	if len(inherited) > 0 {
		blocks = append(blocks, event.Lines("It inherits "+text.List(inherited, "and")+"."))
	}
	return blocks
}
