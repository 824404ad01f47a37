package lobby

import (
	"errors"

	"catacomb/internal/build"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
)

// A realm has no runs. A hero visits it, and may do so in the middle of a run, which is held until they come back.

func (l *Lobby) isVisiting() bool { return l.player.At.Spec.Policy().SavesCharacters }

// visitWasInterrupted reports whether the hero is outside a realm that they never chose to leave.
// That happens at a login, and when the node that ran the realm has gone.
func (l *Lobby) visitWasInterrupted() bool { return l.conv.Settings.Visiting != "" && !l.isVisiting() }

// Visit takes the hero to a realm or a draft.
func (l *Lobby) Visit(entry wire.Entry) error {
	p := l.player
	if l.isVisiting() && p.At.Spec.World == entry.Spec.World {
		l.conv.Inform("server_already_there", "place", wire.PlaceName(l.conv.Words, p.At.Spec))
		return p.TryAct(game.Input{Kind: game.Look})
	}
	if err := l.DeferUntilFightEnds(); err != nil {
		return err
	}
	if err := l.prepareDraft(entry.Spec); err != nil {
		return p.ExplainBuildError(err)
	}
	if l.shouldHoldRun() {
		l.conv.Notify("Your run in " + p.At.Spec.String() + " is held. Type play " + l.nameOf(p.At.Spec) + " to go back to it.")
		p.HeldRun = p.At.Spec
	} else {
		if err := l.confirmLoss(l.stakes()); err != nil {
			return p.LookIfCancelled(err)
		}
		if err := p.Leave(); err != nil {
			return err
		}
	}
	if l.config.Solo {
		entry.Seed = l.config.SoloSeed
	}
	return l.enterRealm(entry)
}

// shouldHoldRun reports whether a registered hero is in a run that they could not simply start again.
func (l *Lobby) shouldHoldRun() bool {
	at := &l.player.At
	policy := at.Spec.Policy()
	isInRun := at.Zone != 0 && !policy.Lobby && !policy.SavesCharacters
	if !isInRun || !l.player.Hero.Registered {
		return false
	}
	return at.Moved || policy.Admission != game.Anyone || at.Stakes() != nil
}

// prepareDraft loads a draft, and refuses anyone who is not one of its builders. It does nothing for other zones.
func (l *Lobby) prepareDraft(spec game.Spec) error {
	if !spec.Policy().BuildersOnly {
		return nil
	}
	return l.config.BuildService.Prepare(l.conv.Ctx, l.account.AsBuilder(), build.NameOf(spec))
}

// enterRealm leaves a hero whom the world refuses in their held run, or else in no zone.
func (l *Lobby) enterRealm(entry wire.Entry) error {
	if err := l.player.Enter(entry); err != nil {
		return err
	}
	if !l.isVisiting() {
		return l.EndVisit()
	}
	l.rememberVisit(entry.Spec.World)
	return nil
}

func (l *Lobby) rememberVisit(realm string) {
	if l.conv.Settings.Visiting != realm && !l.config.Solo {
		l.conv.Settings.Visiting = realm
		// If this fails, the worst result is that the next login starts somewhere else.
		_ = l.account.StoreSettings()
	}
}

// resumeVisit takes the hero back to the realm that they were in. With stayedOnline, they may be able to go on without arriving anew.
func (l *Lobby) resumeVisit(stayedOnline bool) error {
	if l.player.At.Zone != 0 && !l.isVisiting() {
		l.player.HeldRun = l.player.At.Spec
	}
	realm := l.conv.Settings.Visiting
	if spec := games.Visited(realm); spec.Policy().BuildersOnly {
		if err := l.prepareDraft(spec); err != nil {
			l.conv.Notify("You can no longer work in " + spec.String() + ".")
			return l.EndVisit()
		}
		return l.enterRealm(wire.Entry{Spec: spec, Resumes: stayedOnline})
	}
	for _, start := range l.starts() {
		if start.Spec.World == realm && start.Spec.Policy().SavesCharacters {
			return l.enterRealm(wire.Entry{Spec: start.Spec, Resumes: stayedOnline})
		}
	}
	l.conv.Notify("The realm that you were in, " + realm + ", is not on this server now. Your character there is kept.")
	return l.EndVisit()
}

// EndVisit takes the hero out of any realm, and back to their held run if they still have one.
func (l *Lobby) EndVisit() error {
	p := l.player
	if l.isVisiting() {
		if err := p.Leave(); err != nil {
			return err
		}
	}
	l.rememberVisit("")
	if p.HeldRun.Kind == "" {
		return nil
	}
	p.HeldRun = game.Spec{}
	if _, err := p.Call(wire.Request{Op: wire.Return}); err != nil {
		return err
	}
	if p.At.Zone != 0 {
		return p.TryAct(game.Input{Kind: game.Back})
	}
	l.boards.ShowMissedEndings()
	return nil
}

// switchFromHeldRun first returns a visitor to their held run, so that they see what they would lose by switching.
// If they then change their mind, they go back to the realm.
func (l *Lobby) switchFromHeldRun(stakes func() []string, choose chooser) error {
	realm := l.player.At.Spec
	if err := l.EndVisit(); err != nil {
		return err
	}
	chosen := false
	err := l.switchGame(stakes, func() (wire.Entry, error) {
		entry, err := choose()
		chosen = err == nil
		return entry, err
	})
	failed := err != nil && !errors.Is(err, conversation.ErrCancelled)
	if chosen || failed {
		return err
	}
	return l.Visit(wire.Entry{Spec: realm})
}

// returnToHeldRun ends a visit, and reports whether the held run was still there to return to.
func (l *Lobby) returnToHeldRun() (returned bool, err error) {
	if err := l.DeferUntilFightEnds(); err != nil {
		return false, err
	}
	if err := l.EndVisit(); err != nil {
		return false, err
	}
	return l.player.At.Zone != 0, nil
}

// nameOf returns the words that follow play to start a game.
func (l *Lobby) nameOf(spec game.Spec) string {
	if spec.Event != 0 {
		return eventName
	}
	for _, start := range l.starts() {
		if isSameGame(start.Spec, spec) {
			return start.Name
		}
	}
	return spec.World
}

func isSameGame(a, b game.Spec) bool {
	return a.Kind == b.Kind && a.World == b.World && a.Event == b.Event
}
