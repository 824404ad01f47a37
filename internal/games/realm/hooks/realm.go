package hooks

import (
	"errors"
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script"
)

type realmObject struct{ run *run }

// heroes lists every hero. A realm can have more than one call can pay for, and echo is the way to reach those.
func (o realmObject) heroes() (script.Value, error) {
	all := game.Seen(o.run.realm.Heroes)
	if err := o.run.charge(4 * len(all)); err != nil {
		return nil, err
	}
	heroes := make([]script.Value, len(all))
	for i, h := range all {
		heroes[i] = o.run.heroValue(h)
	}
	return heroes, nil
}

func (o realmObject) echo(args []script.Value) (script.Value, error) {
	r := o.run.realm
	words, err := o.run.speech(args[0], len(r.Heroes))
	if err != nil {
		return nil, err
	}
	o.run.later(func() {
		for _, h := range r.Heroes {
			r.Show(h, view.Narration{Words: words})
		}
	})
	// Each further echo in the same call would be sent to the whole crowd again.
	return nil, o.run.charge(min(4*len(r.Heroes), script.MaxSteps/2))
}

func (o realmObject) day() any {
	day, _ := o.run.realm.Time()
	return day
}

func (o realmObject) hour() any {
	_, hour := o.run.realm.Time()
	return hour
}

func (o realmObject) week() any {
	week, _ := state.Calendar(o.run.realm.State)
	return week
}

func (o realmObject) weekday() any {
	_, weekday := state.Calendar(o.run.realm.State)
	return weekday
}

const maxHoursPassed = 240

func (o realmObject) passHours(args []script.Value) (script.Value, error) {
	x := o.run
	hours := args[0].(int)
	switch {
	case x.realm.Catalog.Rules.Clock == nil:
		return nil, errors.New("the realm has no clock: add [clock] to its rules")
	case hours < 1 || hours > maxHoursPassed:
		return nil, fmt.Errorf("pass_hours takes 1 to %d hours", maxHoursPassed)
	}
	x.later(func() { actions.SkipHours(x.realm, x.hero(), hours) })
	return nil, nil
}
