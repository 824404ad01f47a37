package realm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// What scripts can make a realm keep.
const (
	maxName       = 60  // bytes, of a flag or a timer
	maxFlagText   = 200 // bytes
	flagOverhead  = 16
	maxHeroFlags  = 8 << 10 // bytes: names, strings and flagOverhead for each
	maxThingFlags = 2 << 10
	maxRealmFlags = 256 << 10 // of all its things

	maxTimers       = 1000
	maxScriptTimers = 100
	maxDelay        = 24 * 60 * 60 // seconds

	// Past these, the oldest goes.
	maxSummoned = 200
	maxMade     = 2000 // items on floors
)

// oneFlag is a name and a script's scalar.
type oneFlag struct {
	Name   string `json:"name"`
	Type   string `json:"type,omitempty"` // "int" or "string", or else a Number of 1 is True
	Number int    `json:"number,omitempty"`
	Text   string `json:"text,omitempty"`
}

// flags are in order of name, and only ever replaced, since a saved character shares them.
type flags []oneFlag

func (all flags) find(name string) (int, bool) {
	return slices.BinarySearchFunc(all, name, func(f oneFlag, name string) int { return strings.Compare(f.Name, name) })
}

func (all flags) get(name string, otherwise script.Value) script.Value {
	switch i, found := all.find(name); {
	case !found:
		return otherwise
	case all[i].Type == "int":
		return all[i].Number
	case all[i].Type == "string":
		return all[i].Text
	default:
		return all[i].Number == 1
	}
}

// isSet reports whether a script would take a flag as true.
func (all flags) isSet(name string) bool {
	i, found := all.find(name)
	return found && (all[i].Number != 0 || all[i].Text != "")
}

// with copies its strings, which may be small parts of large ones. None removes a flag.
func (all flags) with(name string, v script.Value) flags {
	var set flags
	switch name := strings.Clone(name); v := v.(type) {
	case bool:
		set = flags{{Name: name, Number: rank(!v)}}
	case int:
		set = flags{{Name: name, Type: "int", Number: v}}
	case string:
		set = flags{{Name: name, Type: "string", Text: strings.Clone(text.Clean(v))}}
	}
	i, found := all.find(name)
	return slices.Concat(all[:i], set, all[i+rank(!found):])
}

func (all flags) size() (bytes int) {
	for _, f := range all {
		bytes += flagOverhead + len(f.Name) + len(f.Text)
	}
	return bytes
}

func checkName(name string) error {
	if len(name) > maxName || text.Clean(name) != name {
		return fmt.Errorf("a name is plain text of at most %d bytes", maxName)
	}
	return nil
}

// A memory is what a clean stop keeps of scripts. A monster's flags and timers go with the monster.
type memory struct {
	Flags  map[string]flags `json:"flags,omitempty"`  // by owner
	Timers []timer          `json:"timers,omitempty"` // soonest first
	Made   []madeItem       `json:"made,omitempty"`   // oldest first; some have been taken since

	flagBytes int // monsters' too
}

// A timer is a call of on_timer that a script has asked for.
type timer struct {
	At    game.Tick      `json:"at"`
	Owner owner          `json:"owner"`
	Name  string         `json:"name,omitempty"`
	Hero  game.HeroID    `json:"hero,omitempty"`
	Room  content.RoomID `json:"room"`
}

// A madeItem is one that a script has put on a floor, where it lies under its Serial.
type madeItem struct {
	Room   content.RoomID `json:"room"`
	Serial int            `json:"serial"`
}

// scriptsKey is where fixtures have the memory. It is no room's ID.
const scriptsKey content.RoomID = ""

func (m *memory) saveIn(all fixtures) {
	kept := *m
	kept.Timers = slices.DeleteFunc(slices.Clone(m.Timers), func(t timer) bool { return t.Owner.dweller != nil })
	if len(kept.Flags)+len(kept.Timers)+len(kept.Made) > 0 {
		all[scriptsKey] = &fixture{Scripts: &kept}
	}
}

// restoreFrom forgets the flags of whatever has been edited away.
func (m *memory) restoreFrom(z *game.Zone, all fixtures) {
	if kept := all[scriptsKey]; kept != nil && kept.Scripts != nil {
		*m = *kept.Scripts
	}
	delete(all, scriptsKey)
	maps.DeleteFunc(m.Flags, func(key string, _ flags) bool {
		_, id, _ := strings.Cut(key, " ")
		return z.Layout.Room(content.RoomID(id)) == nil && z.Catalog.Items[id] == nil
	})
	for _, kept := range m.Flags {
		m.flagBytes += kept.size()
	}
}

// A holder is a hero, or else an owner, as something that has flags.
type holder struct {
	hero  *game.Hero
	owner owner
}

// A flagDraft is a holder's flags as a run will leave them.
type flagDraft struct {
	holder
	flags  flags
	growth int // in bytes
}

func (m *memory) flagsOf(of holder) flags {
	switch {
	case of.hero != nil:
		return own(of.hero).flags
	case of.owner.dweller != nil:
		return of.owner.dweller.flags
	}
	return m.Flags[of.owner.String()]
}

func (m *memory) keepFlags(z *game.Zone, draft flagDraft) {
	z.Changed()
	switch d := draft.owner.dweller; {
	case draft.hero != nil:
		own(draft.hero).flags = draft.flags
		z.Alter(draft.hero)
		return
	case d != nil && d.isGone():
		return
	case d != nil:
		d.flags = draft.flags
	case len(draft.flags) == 0:
		delete(m.Flags, draft.owner.String())
	case m.Flags == nil:
		m.Flags = map[string]flags{draft.owner.String(): draft.flags}
	default:
		m.Flags[draft.owner.String()] = draft.flags
	}
	m.flagBytes += draft.growth
}

// forget is for a monster that has left the world. Its on_death can still read its flags.
func (s *scripts) forget(d *dweller) {
	s.flagBytes -= d.flags.size()
	if d.post.isSummoned {
		s.summoned = slices.DeleteFunc(s.summoned, func(other *dweller) bool { return other == d })
	}
	if d.hasSetTimer {
		s.Timers = slices.DeleteFunc(s.Timers, func(t timer) bool { return t.Owner.dweller == d })
	}
}

func (x *run) draftOf(of holder) *flagDraft {
	if i := slices.IndexFunc(x.flags, func(d flagDraft) bool { return d.holder == of }); i >= 0 {
		return &x.flags[i]
	}
	return nil
}

func (x *run) flag(of holder, args []script.Value) (script.Value, error) {
	if draft := x.draftOf(of); draft != nil {
		return draft.flags.get(args[0].(string), args[1]), nil
	}
	return x.rules.scripts.flagsOf(of).get(args[0].(string), args[1]), nil
}

func (x *run) setFlag(of holder, args []script.Value) (script.Value, error) {
	name, s := args[0].(string), &x.rules.scripts
	words, _ := args[1].(string)
	if err := checkName(name); err != nil {
		return nil, err
	} else if len(words) > maxFlagText {
		return nil, fmt.Errorf("a flag's string has at most %d bytes", maxFlagText)
	}
	if x.draftOf(of) == nil {
		x.flags = append(x.flags, flagDraft{holder: of, flags: s.flagsOf(of)})
	}
	draft, limit := x.draftOf(of), maxThingFlags
	if err := x.charge(2*len(draft.flags) + len(name) + len(words)); err != nil {
		return nil, err
	}
	before := draft.flags.size()
	draft.flags = draft.flags.with(name, args[1])
	growth, total := draft.flags.size()-before, s.flagBytes
	draft.growth += growth
	for _, other := range x.flags {
		if other.hero == nil {
			total += other.growth
		}
	}
	if of.hero != nil {
		limit, total = maxHeroFlags, 0
	}
	switch {
	case growth > 0 && before+growth > limit:
		return nil, fmt.Errorf("there is no room for the flag %s: these have at most %d bytes", name, limit)
	case growth > 0 && total > maxRealmFlags:
		return nil, errors.New("there is no room for the flag " + name + ": the realm's rooms, monsters and items have too many")
	case of.hero != nil:
		return x.advanceQuests(of.hero, name)
	}
	return nil, nil
}

// advanceQuests ends the stages that wait for a flag. It is an effect, so that it is told in the order of the script.
func (x *run) advanceQuests(h *game.Hero, flag string) (script.Value, error) {
	steps, isAwaited := 0, false
	active(x.zone, h, func(q *content.Quest, p progress) {
		steps += 2 * len(q.Stages)
		s := p.stage(q)
		isAwaited = isAwaited || s.Goal == content.Flag && s.Target == flag
	})
	if err := x.charge(steps); err != nil || !isAwaited || !x.draftOf(holder{hero: h}).flags.isSet(flag) {
		return nil, err
	}
	return x.laterFor(h, func() {
		if own(h).flags.isSet(flag) {
			reach(x.zone, h, content.Flag, flag)
		}
	})
}

// timerNamed is the one that after replaces, and cancel removes.
func (x *run) timerNamed(name string) (timer, func(timer) bool) {
	t := timer{Owner: x.owner, Name: strings.Clone(name), Hero: x.hero, Room: x.room}
	return t, func(other timer) bool { return other.Hero == t.Hero && other.Owner == t.Owner && other.Name == t.Name }
}

func (x *run) after(args []script.Value) (script.Value, error) {
	s, seconds := &x.rules.scripts, args[0].(int)
	t, isSame := x.timerNamed(args[1].(string))
	if err := errors.Join(checkName(t.Name), x.charge(len(s.Timers))); err != nil {
		return nil, err
	} else if seconds < 1 || seconds > maxDelay {
		return nil, fmt.Errorf("after takes 1 to %d seconds", maxDelay)
	}
	x.timers++
	all, mine := x.timers, x.timers
	for i := range s.Timers {
		if other := &s.Timers[i]; other.Owner.ID != t.Owner.ID || other.Owner.Kind != t.Owner.Kind {
			all++
		} else if !isSame(*other) {
			all, mine = all+1, mine+1
		}
	}
	if mine > maxScriptTimers || all > maxTimers {
		return nil, fmt.Errorf("there are too many timers: a script has %d, and a realm %d", maxScriptTimers, maxTimers)
	}
	t.At = x.zone.Now + game.Tick(seconds)*game.Second
	return x.later(func() {
		if d := t.Owner.dweller; d != nil && d.isGone() {
			return
		} else if d != nil {
			d.hasSetTimer = true
		}
		s.Timers = slices.DeleteFunc(s.Timers, isSame)
		i, _ := slices.BinarySearchFunc(s.Timers, t.At+1, func(other timer, at game.Tick) int { return int(other.At - at) })
		s.Timers = slices.Insert(s.Timers, i, t)
	})
}

func (x *run) cancel(args []script.Value) (script.Value, error) {
	s := &x.rules.scripts
	_, isSame := x.timerNamed(args[0].(string))
	if err := x.charge(len(s.Timers)); err != nil {
		return nil, err
	}
	return x.later(func() { s.Timers = slices.DeleteFunc(s.Timers, isSame) })
}

// layMade puts a script's item on a floor, and takes away the realm's oldest if there are too many.
func (g *ground) layMade(rm *room, thing game.Thing) {
	s, serial := &g.scripts, 1
	if len(s.Made) > 0 {
		serial = s.Made[len(s.Made)-1].Serial + 1
	}
	if len(s.Made) >= maxMade {
		oldest := s.Made[0]
		s.Made = s.Made[1:]
		there := g.fixtureOf(oldest.Room)
		there.Floor = slices.DeleteFunc(there.Floor, func(l lying) bool { return l.Serial == oldest.Serial })
		there.scripted = nil
	}
	s.Made = append(s.Made, madeItem{rm.ID, serial})
	g.lay(rm, lying{Thing: thing, Serial: serial})
}
