package olc

import (
	"cmp"
	"fmt"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

const maxListed = 100

func show(env *Env, line string) error {
	word, rest := cutFirst(line)
	if word == "keys" {
		return showKeys(env, kindOf(strings.TrimSuffix(text.Fold(cmp.Or(rest, "room")), "s")))
	}
	var blocks []event.Block
	err := env.view(func(c *build.Change) error {
		singular := strings.TrimSuffix(strings.Replace(word, "people", "persons", 1), "s")
		if kind := kindOf(singular); kind != "" && kindOf(word) == "" {
			blocks = env.list(c, kind, rest)
			return nil
		}
		if key := inheritedRule(c, line); key.Kind != "" {
			blocks = showInherited(key)
			return nil
		}
		key, err := env.findNamed(c, cmp.Or(unquote(line), "here"))
		if err != nil {
			return err
		}
		*env.Subject = key
		blocks = []event.Block{event.Heading(text.Capitalize(env.label(key)) + ":"), event.Lines(indent(c.Read(key).Body()))}
		var users []string
		for _, user := range c.UsedBy(key) {
			users = append(users, strings.TrimPrefix(env.label(user), "the "))
		}
		if len(users) > 10 {
			users = append(users[:10], fmt.Sprintf("%d more", len(users)-10))
		}
		if users != nil {
			blocks = append(blocks, event.Lines("Named by "+text.List(users, "and")+"."))
		}
		return nil
	})
	if err == nil {
		env.Show(blocks...)
	}
	return err
}

func listRooms(env *Env, words string) error { return show(env, "rooms "+words) }

// list lists this area's definitions of a kind. If there are words, it searches the whole realm for them.
func (env *Env) list(c *build.Change, kind native.Kind, words string) []event.Block {
	if kind.IsRule() {
		return listRules(c, kind)
	}
	words = text.Fold(words)
	keys := c.Keys(func(key native.Key) bool {
		if key.Kind != kind || words == "" {
			return key.Kind == kind && (kind == native.AreaKind || key.Area == env.Room.Area)
		}
		return words == "all" || strings.Contains(key.ID()+" "+text.Fold(c.Title(key)), words)
	})
	if keys == nil {
		advice := fmt.Sprintf("There are none here. Type create %s NAME to make one, or show %[1]ss all for every area's.", kind)
		return []event.Block{event.Lines(advice)}
	}
	var rows [][]event.Choice
	for _, key := range keys[:min(len(keys), maxListed)] {
		id := event.Choice{Label: env.shortName(key), Line: "show " + key.String()}
		switch kind {
		case native.AreaKind:
			id.Label = key.Area
		case native.RoomKind:
			id.Line = "goto " + key.ID()
		}
		rows = append(rows, []event.Choice{id, {Label: c.Title(key)}})
	}
	if len(keys) > maxListed {
		more := fmt.Sprintf("There are %d more. Type show %ss WORD to search.", len(keys)-maxListed, kind)
		return []event.Block{event.Table(rows), event.Lines(more)}
	}
	return []event.Block{event.Table(rows)}
}

func showKeys(env *Env, kind native.Kind) error {
	if kind == "" {
		return build.Refuse("Type show keys, and then room, monster, item, quest, shop, trigger, area or realm; " +
			"or value, effect, action, skill, calling or language.")
	}
	rules, err := env.rules()
	if err != nil {
		return err
	}
	var rows [][]event.Choice
	for _, key := range edit.Manual(kind, rules) {
		rows = append(rows, event.Row(key.Path, key.Doc))
	}
	env.Show(event.Heading(fmt.Sprintf("The keys of %s:", kind.Indefinite())), event.Table(rows))
	return nil
}
