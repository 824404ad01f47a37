package rules

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

func (c *compiler) compileVerbs() {
	for _, entry := range c.all.Verbs {
		c.begin("verb", entry.Key)
		written := &entry.Value
		verb := &ruleset.Verb{
			Name:  text.Fold(cmp.Or(string(written.Name), entry.Key)),
			Words: strings.Fields(text.Fold(string(written.Words))),
			Help:  string(written.Help),
		}
		for _, word := range append([]string{verb.Name}, verb.Words...) {
			english := cmp.Or(c.rules.Words.Command(word), word)
			isDirection := content.DirectionOf(content.ExpandDirection(english)) != nil
			if strings.Contains(word, " ") || content.IsBasicCommand(english) || isDirection {
				c.fail(entry.Line, worldfile.Quote(word)+" is several words, a direction or a basic command", "choose another word")
			}
		}
		c.rules.Verbs = append(c.rules.Verbs, verb)
	}
}

// joinVerb gives a skill its verb, if it names one. It returns the skill's keys laid over those of the verb.
func (c *compiler) joinVerb(s *ruleset.Skill, written *format.Skill) *format.Skill {
	if written.Verb.Word == "" {
		return written
	}
	var ids []string
	for _, entry := range c.all.Verbs {
		ids = append(ids, entry.Key)
	}
	i := slices.Index(ids, written.Verb.Word)
	if i < 0 {
		c.failUnknown(written.Verb.Line, "verb", written.Verb.Word, ids)
		return written
	}
	s.Verb = c.rules.Verbs[i]
	joined := c.all.Verbs[i].Value
	// These three keys are about the verb itself.
	joined.Name = format.Phrase(spaced(s.ID))
	joined.Words = ""
	joined.Help = ""
	mergeRecord(reflect.ValueOf(&joined).Elem(), reflect.ValueOf(written).Elem())
	return &joined
}
