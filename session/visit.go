package session

import (
	"errors"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

// A realm is visited, not run: a hero can go there from the middle of a run, and come back to it.

func (l *lobby) isVisiting() bool { return l.at.Spec.Policy().Visited }

// visit takes the hero to a realm. A lasting hero's run is held, unless there is nothing to it yet.
func (l *lobby) visit(entry wire.Entry) error {
	if l.isVisiting() && l.at.Spec.World == entry.Spec.World {
		l.notify("You are already in " + l.at.Spec.String() + ".")
		return l.actIfAble(game.Look)
	}
	if err := l.getFree(); err != nil {
		return err
	}
	if err := l.admitToDraft(entry.Spec); err != nil {
		return l.built(err)
	}
	policy := l.at.Spec.Policy()
	isRun := l.at.Zone != 0 && !policy.Lobby && !policy.Visited
	if isRun && l.hero.Lasting && (l.at.Moved || policy.Admission != game.Anyone || l.at.Stakes() != nil) {
		l.notify("Your run in " + l.at.Spec.String() + " is held. Type play " + l.startOf(l.at.Spec).Name + " to go back to it.")
		l.held = l.at.Spec
	} else {
		if err := l.confirmLoss(l.at.Stakes()); err != nil {
			return l.resume(err)
		}
		if err := l.leave(); err != nil {
			return err
		}
	}
	if l.host.Solo != nil {
		entry.Seed = l.host.Solo.Seed
	}
	return l.enterRealm(entry)
}

// enterRealm leaves a hero who is refused in their held run, or in no zone.
func (l *lobby) enterRealm(entry wire.Entry) error {
	if err := l.enter(entry); err != nil {
		return err
	}
	if !l.isVisiting() {
		return l.endVisit()
	}
	l.rememberVisit(entry.Spec.World)
	return nil
}

func (l *lobby) rememberVisit(realm string) {
	if l.settings.Visiting != realm && l.host.Solo == nil {
		l.settings.Visiting = realm
		_ = account{l.avatar}.storeSettings() // at worst the next login starts elsewhere
	}
}

// resumeVisit returns a hero to the realm that they never chose to leave: after
// a login, or when the node that ran it has gone.
func (l *lobby) resumeVisit() error {
	if l.at.Zone != 0 {
		l.held = l.at.Spec
	}
	if spec := games.Visited(l.settings.Visiting); spec.Policy().BuildersOnly {
		if l.admitToDraft(spec) == nil {
			return l.enterRealm(wire.Entry{Spec: spec})
		}
		l.notify("You can no longer work in " + spec.String() + ".")
		return l.endVisit()
	}
	starts := l.starts()
	i := slices.IndexFunc(starts, func(s game.Start) bool { return s.Spec.World == l.settings.Visiting && s.Spec.Policy().Visited })
	if i < 0 {
		l.notify("The realm that you were in, " + l.settings.Visiting + ", is not on this server now. Your character there is kept.")
		return l.endVisit()
	}
	return l.enterRealm(wire.Entry{Spec: starts[i].Spec})
}

// endVisit takes the hero out of any realm, and back to their held run if they still have one.
func (l *lobby) endVisit() error {
	if l.isVisiting() {
		if err := l.leave(); err != nil {
			return err
		}
	}
	l.rememberVisit("")
	if l.held.Kind == "" {
		return nil
	}
	l.held = game.Spec{}
	if _, err := l.call(wire.Request{Op: wire.Return}); err != nil {
		return err
	}
	if l.at.Zone != 0 {
		return l.actIfAble(game.Back)
	}
	archive{l.avatar}.tellEndings()
	return nil
}

// switchFromHeldRun is switchGame for a visitor, who is shown the run that they would lose. One who thinks again is taken back.
func (l *lobby) switchFromHeldRun(stakes func() []string, choose func() (wire.Entry, error)) error {
	realm := l.at.Spec
	chosen := false
	if err := l.endVisit(); err != nil {
		return err
	}
	err := l.switchGame(stakes, func() (wire.Entry, error) {
		entry, err := choose()
		chosen = err == nil
		return entry, err
	})
	if chosen || err != nil && !errors.Is(err, errCancelled) {
		return err
	}
	return l.visit(wire.Entry{Spec: realm})
}

// goBack is for a hero who names the game of their held run. It reports whether that run was still there.
func (l *lobby) goBack() (bool, error) {
	err := l.getFree()
	if err == nil {
		err = l.endVisit()
	}
	return l.at.Zone != 0, err
}

// startOf returns the start that leads to such a zone.
func (l *lobby) startOf(spec game.Spec) game.Start {
	if spec.Event != 0 {
		return game.Start{Name: eventStart}
	}
	for _, start := range l.starts() {
		if isSameGame(start.Spec, spec) {
			return start
		}
	}
	return game.Start{Name: spec.World}
}

func isSameGame(a, b game.Spec) bool {
	return a.Kind == b.Kind && a.World == b.World && a.Event == b.Event
}
