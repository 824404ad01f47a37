package convert

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/script/dg"
)

// These are the kinds of omission that triggers have.
const (
	// UnattachedTriggers is also the count of the triggers that do not run.
	UnattachedTriggers = "triggers that are left unattached, for what they lack"
	missingTriggers    = "attachments of triggers that do not exist"
	ignoredLines       = "lines of triggers that do nothing, as on the original server"
)

// A trigger is a trigger's record, together with what is made from it.
type trigger struct {
	*diku.Trigger
	origin
}

// makeTriggers returns the world's triggers, and attaches them to the rooms, monsters and items. Those must have been made already.
func (b *builder) makeTriggers(parts []*diku.Part, rules *ruleset.Ruleset) map[string]*content.Trigger {
	records := collect(b, parts, "trigger",
		func(p *diku.Part) []diku.Trigger { return p.Triggers },
		func(t *diku.Trigger) diku.Record { return t.Record },
		func(t *diku.Trigger, o origin) trigger { return trigger{t, o} })
	if len(records.all) == 0 {
		return nil
	}
	made := make(map[string]*content.Trigger, len(records.all))
	for _, t := range records.all {
		if one := t.convert(rules); one != nil {
			made[t.id] = one
		}
	}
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
	return made
}

// convert returns nil for a trigger that a realm's files could not hold.
func (t trigger) convert(rules *ruleset.Ruleset) *content.Trigger {
	omit := func(lacked string) {
		t.log.Omit(UnattachedTriggers, t.Line, fmt.Sprintf("trigger %d lacks %s", t.Vnum, lacked))
	}
	if int(t.Owner) >= len(dg.Owners) {
		omit("an owner that is a monster, an object or a room")
		return nil
	}
	owner := dg.Owner(t.Owner)
	events, unknown := owner.EventsOf(uint64(t.Events))
	program, err := dg.Compile(t.Script)
	switch {
	case unknown != "":
		omit("the event " + unknown)
		return nil
	case err != nil:
		omit("room: " + err.Error())
		return nil
	}
	argument := strings.Join(strings.Fields(t.Argument), " ")
	made, ignored := content.NewTrigger(rules, dg.Trigger{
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
