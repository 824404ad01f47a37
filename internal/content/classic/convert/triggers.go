package convert

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/script/dg"
)

// These are the kinds of omission that triggers have.
const (
	UnattachedTriggers = "triggers that are left unattached, for what they lack"
	missingTriggers    = "attachments of triggers that do not exist"
	ignoredLines       = "trigger lines that do nothing, as on the original server"
)

// A trigger is a trigger's record, together with what is made from it.
type trigger struct {
	*diku.Trigger
	origin
}

// startTriggers begins to compile the world's triggers on another goroutine. It returns a function that waits for them, attaches them
// to the rooms, monsters and items that have been made by then, and returns them.
func (b *builder) startTriggers(parts []*diku.Part) (finish func() map[string]*content.Trigger) {
	records := collect(b, parts, "trigger",
		func(p *diku.Part) []diku.Trigger { return p.Triggers },
		func(t *diku.Trigger) diku.Record { return t.Record },
		func(t *diku.Trigger, o origin) trigger { return trigger{t, o} })
	made := make(map[string]*content.Trigger, len(records.all))
	var compiling sync.WaitGroup
	// Nothing else writes to the log of a file of triggers.
	compiling.Go(func() {
		// The rules are compiled here too, since the caller does not need them until it has made the rooms.
		classic := rules.Classic(b.base)
		for _, t := range records.all {
			if one := t.convert(classic); one != nil {
				made[t.id] = one
			}
		}
	})
	return func() map[string]*content.Trigger {
		compiling.Wait()
		b.attachTriggers(&records, made)
		return made
	}
}

func (b *builder) attachTriggers(records *table[trigger], made map[string]*content.Trigger) {
	attach := func(vnums []int32, from origin, line int) (ids []string) {
		for _, vnum := range vnums {
			switch t := records.get(int(vnum)); {
			case t == nil:
				from.log.Omit(missingTriggers, line, fmt.Sprintf("trigger %d", vnum))
			case made[t.id] != nil && len(ids) < content.MaxTriggers && !slices.Contains(ids, t.id):
				ids = append(ids, t.id)
			}
		}
		return ids
	}
	for i := range b.rooms.all {
		r := &b.rooms.all[i]
		r.made.Triggers = attach(r.Triggers, r.origin, r.Line)
	}
	for i := range b.monsters.all {
		m := &b.monsters.all[i]
		m.made.Triggers = attach(m.Triggers, m.origin, m.Line)
	}
	for i := range b.objects.all {
		o := &b.objects.all[i]
		o.made.Triggers = attach(o.Triggers, o.origin, o.Line)
		if o.made.Triggers != nil {
			o.made.Timer = clamp(int(o.Timer), 0, content.MaxTimer)
		}
	}
}

// convert returns nil for a trigger that a realm's files could not hold.
func (t trigger) convert(classic *ruleset.Ruleset) *content.Trigger {
	omit := func(lacked string) {
		t.log.Omit(UnattachedTriggers, t.Line, fmt.Sprintf("trigger %d lacks %s", t.Vnum, lacked))
	}
	if int(t.Owner) >= len(dg.Owners) {
		omit("an owner that is a monster, an object or a room")
		return nil
	}
	owner := dg.Owner(t.Owner)
	events, unknown := owner.EventsOf(uint64(t.Events))
	program, err := dg.Compile(withoutBlankLines(t.Script))
	switch {
	case unknown != "":
		omit("the event " + unknown)
		return nil
	case err != nil:
		omit("space, since " + err.Error())
		return nil
	}
	argument := strings.Join(strings.Fields(t.Argument), " ")
	made, ignored := content.NewTrigger(classic, dg.Trigger{
		ID: t.id, Name: t.Name, Owner: owner, Events: events, Number: clamp(t.Number, 0, content.MaxTriggerNumber),
		Argument: strings.TrimSpace(strings.ToValidUTF8(argument[:min(len(argument), dg.MaxArgument)], "")), Program: program,
	})
	if made.Lacks != nil {
		omit(made.Lacked())
	}
	for _, note := range ignored {
		t.log.Omit(ignoredLines, t.Line, fmt.Sprintf("trigger %d, line %d: %.30s", t.Vnum, note.Line, note.What))
	}
	return made
}

// withoutBlankLines drops what tbaMUD drops as it loads a script, so that the two servers number its lines alike.
func withoutBlankLines(script string) string {
	for strings.Contains(script, "\n\n") {
		script = strings.ReplaceAll(script, "\n\n", "\n")
	}
	return strings.TrimPrefix(script, "\n")
}
