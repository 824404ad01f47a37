package state

import (
	"fmt"
	"slices"
	"sort"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

// A Timer is a call of on_timer that a script has asked for.
type Timer struct {
	At    game.Tick      `json:"at"`
	Owner Owner          `json:"owner"`
	Name  string         `json:"name,omitempty"`
	Hero  game.HeroID    `json:"hero,omitempty"`
	Room  content.RoomID `json:"room"`
	// MonsterID identifies the monster that owns the timer, in the stored form.
	MonsterID entity.ID `json:"monster,omitempty"`
}

// IsSame reports whether one timer would replace the other.
func (t *Timer) IsSame(other Timer) bool {
	return t.Hero == other.Hero && t.Owner == other.Owner && t.Name == other.Name
}

func (t *Timer) key() string {
	return fmt.Sprintf("%s%s %d %d %s", timerPrefix, t.Owner, t.MonsterID, t.Hero, t.Name)
}

// A TimerQueue has the timers of a realm's scripts, soonest first.
type TimerQueue struct {
	timers  []Timer
	changes *changeSet
}

// Len returns how many timers are set.
func (q *TimerQueue) Len() int { return len(q.timers) }

// All returns the timers. The caller must not change the list.
func (q *TimerQueue) All() []Timer { return q.timers }

// Next returns when the soonest timer is due, or 0 if none is set.
func (q *TimerQueue) Next() game.Tick {
	if len(q.timers) == 0 {
		return 0
	}
	return q.timers[0].At
}

// Pop removes the soonest timer and returns it.
func (q *TimerQueue) Pop() Timer {
	t := q.timers[0]
	q.timers = slices.Delete(q.timers, 0, 1)
	q.changes.add(t.key(), nil)
	return t
}

// RemoveIf removes the timers that pass a test.
func (q *TimerQueue) RemoveIf(matches func(Timer) bool) {
	q.timers = slices.DeleteFunc(q.timers, func(t Timer) bool {
		if !matches(t) {
			return false
		}
		q.changes.add(t.key(), nil)
		return true
	})
}

// SetTimer sets a timer, in place of any with the same owner, hero and name. It does nothing for a monster that has gone.
func (s *State) SetTimer(t Timer) {
	if m := t.Owner.Monster; m != nil {
		if m.IsGone() {
			return
		}
		t.MonsterID = m.ID
		s.MarkChanged(m.SpawnPoint.Home) // The timer can find its monster after a restart only if that is saved too.
	}
	q := &s.ScriptTimers
	q.timers = slices.DeleteFunc(q.timers, t.IsSame)
	i := sort.Search(len(q.timers), func(i int) bool { return q.timers[i].At > t.At })
	q.timers = slices.Insert(q.timers, i, t)
	t.Owner.Monster = nil
	q.changes.add(t.key(), t)
}
