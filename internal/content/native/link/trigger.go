package link

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/script/dg"
)

// usualTriggerNumber makes a trigger that states no number fire every time.
const usualTriggerNumber = 100

func (l linker) addTrigger(entry *format.Entry[format.Trigger]) {
	t := &entry.Value
	at := l.at(entry.Line)
	id := l.idOf(triggerKind, entry.Key)
	if content.Vnum(id) < 0 {
		at.Fail("the trigger "+worldfile.Quote(entry.Key)+" has no number", "write its header like [trigger.100]")
	}
	owners := func(*ruleset.Ruleset) []string { return dg.Owners }
	ownerName := l.choose(t.For, "owner of triggers", func(word string) bool { return slices.Contains(dg.Owners, word) }, owners)
	owner := dg.Owner(max(0, slices.Index(dg.Owners, ownerName)))
	program, err := dg.Compile(string(t.Script))
	if err != nil {
		at.Fail(err.Error(), "split it into several triggers")
		return
	}
	if len(t.Argument) > dg.MaxArgument {
		at.Fail(fmt.Sprintf("the argument has over %d bytes", dg.MaxArgument), "shorten it")
	}
	made, ignored := content.NewTrigger(l.Rules, dg.Trigger{
		ID: id, Name: string(t.Name), Owner: owner, Events: l.events(owner, t.On),
		Number: *cmp.Or(t.Number, new(usualTriggerNumber)), Argument: string(t.Argument), Program: program,
	})
	l.Triggers[id] = made
	warn := func(note dg.Note, cause, fix string) {
		at.OnLine(t.LineInFile(note.Line, at.Line)).Warn(fmt.Sprintf("line %d of the script: %s", note.Line, cause), fix)
	}
	for _, note := range made.Lacks {
		warn(note, "the trigger never runs, because it lacks "+worldfile.Phrase(fmt.Sprintf("%.50s", note.What)), "take that out")
	}
	for _, note := range ignored {
		warn(note, worldfile.Quote(note.What)+" is no command of "+owner.String()+"s, so the line does nothing", "see help triggers")
	}
}

func (l linker) events(owner dg.Owner, written []format.Choice) (set dg.Events) {
	isKnown := func(word string) bool { return slices.Contains(owner.Events().Names(), word) }
	for _, choice := range written {
		name := l.choose(choice, "event of "+owner.String()+"s", isKnown, func(*ruleset.Ruleset) []string { return owner.Events().Names() })
		if event, found := owner.EventNamed(name); found {
			set |= dg.SetOf(event)
		}
	}
	return set
}

// attached returns the IDs of the triggers that a room, a monster or an item lists.
func (l linker) attached(refs []format.Ref) (ids []string) {
	for _, ref := range refs {
		if id := l.use(triggerKind, l.area, ref); id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// These patterns find the monsters, items and rooms that a line of a trigger names by number.
var (
	loadsMonster = regexp.MustCompile(`(?i)load%? +m\w* +(\d+)`)
	loadsItem    = regexp.MustCompile(`(?i)(?:load%? +o\w*|transform%?) +(\d+)`)
	leadsToRoom  = regexp.MustCompile(`(?i)(?:teleport%? +\S+|door%? +\S+ +\S+ +r\w*|^set +\w+) +(\d+)`)
)

// noteTriggerEffects records what triggers bring into the realm, so that none of it is reported as unused or out of reach.
func (r *Realm) noteTriggerEffects() {
	if len(r.Triggers) == 0 {
		return
	}
	for k, pattern := range [...]*regexp.Regexp{roomKind: leadsToRoom, monsterKind: loadsMonster, itemKind: loadsItem} {
		byVnum := make(map[int]int)
		for number, def := range r.defined[k] {
			byVnum[content.Vnum(def.id)] = number
		}
		for _, def := range r.defined[triggerKind] {
			if t := r.Triggers[def.id]; t != nil {
				r.noteBroughtIn(kind(k), t.Program, pattern, byVnum)
			}
		}
	}
}

func (r *Realm) noteBroughtIn(k kind, program *dg.Program, pattern *regexp.Regexp, byVnum map[int]int) {
	for line := range program.Lines {
		// Few lines have a number, and the pattern is slow.
		if !strings.ContainsAny(line, "0123456789") {
			continue
		}
		if found := pattern.FindStringSubmatch(line); found != nil {
			if number, exists := byVnum[dg.ToInt(found[1])]; exists {
				r.defined[k][number].used = true
				r.broughtIn[k] = append(r.broughtIn[k], number)
			}
		}
	}
}
