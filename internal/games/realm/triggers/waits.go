package triggers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

const (
	// MaxWaiting is how many triggers can be waiting in one realm.
	MaxWaiting = 4000
	// maxWaitingBytes limits the variables of all those triggers together.
	maxWaitingBytes = 4 << 20
	// waitPrefix starts the key of each wait's record.
	waitPrefix = "wait "
	// defaultHour is the length of a game hour in a realm that has no clock.
	defaultHour = 75 * game.Second
)

// A wait is a run that will go on later. It is also the record that saves the run.
type wait struct {
	attachment
	At  game.Tick `json:"at"`
	Run dg.Run    `json:"run"`
	// Digest identifies the script that the run belongs to. An edit of the script ends the run.
	Digest uint32 `json:"digest"`
	// Room and Holder say where an owner that is a thing was last seen.
	Room   content.RoomID `json:"room,omitempty"`
	Holder dg.ID          `json:"holder,omitempty"`
}

func (w *wait) key() string { return fmt.Sprintf("%s%d %s", waitPrefix, w.Owner, w.Trigger) }

// A waitList has a realm's waits, soonest first.
type waitList struct {
	all   []*wait
	bytes int
	// changes has what must be saved.
	changes []game.Change
}

func (l *waitList) next() game.Tick {
	if len(l.all) == 0 {
		return 0
	}
	return l.all[0].At
}

func (l *waitList) add(w *wait) {
	i := sort.Search(len(l.all), func(i int) bool { return l.all[i].At > w.At })
	l.all = slices.Insert(l.all, i, w)
	l.bytes += w.Run.Locals.Size()
	l.changes = append(l.changes, game.Change{Key: w.key(), Record: w})
}

func (l *waitList) pop() *wait { return l.removeAt(0) }

func (l *waitList) removeAt(i int) *wait {
	w := l.all[i]
	l.all = slices.Delete(l.all, i, i+1)
	l.bytes -= w.Run.Locals.Size()
	l.changes = append(l.changes, game.Change{Key: w.key()})
	return w
}

// cancel ends a trigger that is waiting, if it is.
func (e *Engine) cancel(key attachment) {
	if !e.busy[key] {
		return
	}
	e.realm.Charge(len(e.waits.all) / 16)
	if i := slices.IndexFunc(e.waits.all, func(w *wait) bool { return w.attachment == key }); i >= 0 {
		e.waits.removeAt(i)
		delete(e.busy, key)
	}
}

func (e *Engine) suspend(x *execution, key attachment, length dg.Wait) {
	r := e.realm
	if len(e.waits.all) >= MaxWaiting || e.waits.bytes >= maxWaitingBytes {
		e.report(x.trigger, x.run.Line(x.trigger.Program), "it cannot wait, because too many of the realm's triggers are waiting")
		return
	}
	w := &wait{attachment: key, At: r.Now + max(1, e.delayOf(length)), Run: *x.run, Digest: x.trigger.Program.Digest}
	// The owner is saved too, so that it has the same identity after a restart.
	holder := x.owner.Actor
	if x.owner.thing != 0 {
		p, isFound := x.locate(x.owner.thing)
		if !isFound {
			return
		}
		holder = p.holder
		w.Room = p.room.ID
		w.Holder = e.idOf(subject{Actor: holder})
		if w.Holder == 0 {
			r.MarkChanged(p.room)
		}
	}
	if holder.Monster != nil {
		r.MarkChanged(holder.Monster.SpawnPoint.Home)
	}
	r.Charge(startWork + len(e.waits.all)/64 + w.Run.Locals.Size()/16)
	e.busy[key] = true
	e.waits.add(w)
	e.setAlarm()
}

func (e *Engine) hourLength() game.Tick {
	if clock := e.realm.Catalog.Rules.Clock; clock != nil {
		return game.Tick(clock.SecondsPerHour) * game.Second
	}
	return defaultHour
}

func (e *Engine) delayOf(length dg.Wait) game.Tick {
	const minutesPerDay = 60 * ruleset.HoursPerDay
	amount := game.Tick(length.Amount)
	switch length.Unit {
	case dg.GameHours:
		return amount * e.hourLength()
	case dg.UntilMinute:
		_, hour := e.realm.Time()
		day := ruleset.HoursPerDay * e.hourLength()
		now := game.Tick(hour)*e.hourLength() + state.TimeIntoHour(e.realm.State)
		// The result is never 0, so a wait for the present minute lasts a whole day.
		return (max(amount, 0)%minutesPerDay*e.hourLength()/60-now+day-1)%day + 1
	}
	return amount * game.Second / 10
}

func (e *Engine) resume(w *wait) {
	delete(e.busy, w.attachment)
	e.realm.Charge(state.LookupWork + len(e.waits.all)/64)
	trigger := e.realm.Layout.Realm.Triggers[w.Trigger]
	owner := e.subjectOf(w.Owner)
	if trigger == nil || trigger.Program.Digest != w.Digest || owner.isZero() {
		return
	}
	if owner.thing != 0 {
		owner.room = w.Room
		owner.near = e.subjectOf(w.Holder).Actor
		x := &execution{Engine: e, owner: owner, run: &w.Run}
		p, isFound := x.locate(owner.thing)
		if !isFound {
			return
		}
		owner = p.subject()
	}
	e.run(owner, trigger, new(w.Run))
}

// TakeChanges returns the records of the waits that have begun or ended since it was last called.
func (e *Engine) TakeChanges() []game.Change {
	changes := e.waits.changes
	e.waits.changes = nil
	return changes
}

// Saved is what a realm's records say of its triggers. Their variables are saved with their owners instead.
type Saved struct {
	waits    waitList
	busy     map[attachment]bool
	monsters map[entity.ID]*state.Monster
}

// Decode reads the records of a realm's waiting triggers. The state must have been decoded from the same records.
func Decode(records map[string][]byte, s *state.State) (*Saved, error) {
	saved := &Saved{busy: make(map[attachment]bool), monsters: make(map[entity.ID]*state.Monster)}
	var damage []error
	for _, key := range slices.Sorted(maps.Keys(records)) {
		if !strings.HasPrefix(key, waitPrefix) {
			continue
		}
		w := new(wait)
		if err := json.Unmarshal(records[key], w); err != nil {
			damage = append(damage, fmt.Errorf("%s: %w", key, err))
			continue
		}
		w.At = max(w.At, 1)
		saved.waits.all = append(saved.waits.all, w)
		saved.waits.bytes += w.Run.Locals.Size()
		saved.busy[w.attachment] = true
	}
	slices.SortStableFunc(saved.waits.all, func(a, b *wait) int { return cmp.Compare(a.At, b.At) })
	for _, room := range s.Rooms() {
		for _, m := range room.Monsters {
			saved.monsters[m.ID] = m
		}
	}
	return saved, errors.Join(damage...)
}

// Load gives a new engine what was saved.
func (e *Engine) Load(saved *Saved) {
	e.waits = saved.waits
	e.busy = saved.busy
	e.monsters = saved.monsters
}
