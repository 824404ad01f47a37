package session

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A lobby takes a hero from one game to the next, and out.
type lobby struct {
	*avatar
	lastGame  wire.Entry // what again starts
	calling   string     // the last that the hero had, or has asked for
	startOver bool       // the run has come to an ending that leads back to its start

	// Of the line in hand.
	retrying    bool // it has waited for a fight, and any question has been answered
	abbreviated bool
}

// follow keeps up with a delivery, before the hero's situation does.
func (l *lobby) follow(d *wire.Delivery) {
	l.startOver = l.startOver || d.Ended.IsEnding() && l.at.Spec.Policy().Restarts
	now := &d.Location
	l.calling = cmp.Or(now.Calling, l.calling)
	if now.Zone == 0 || now.Zone == l.at.Zone && now.Spec == l.at.Spec {
		return
	}
	if policy := now.Spec.Policy(); !policy.Lobby {
		l.lastGame = wire.Entry{Spec: now.Spec}
		switch policy.Admission {
		case game.Anyone:
			l.lastGame.Zone = now.Zone // back among the same friends, if they are still there
		case game.Invited:
			l.lastGame.Series = now.Series
			l.lastGame.After = now.Zone
		}
	}
}

// findGame takes a hero whose run is over to the lobby, or back to the start.
func (l *lobby) findGame() error {
	if l.settings.Visiting != "" && !l.isVisiting() {
		if err := l.resumeVisit(); err != nil {
			return err
		}
	}
	switch {
	case l.at.Zone != 0:
		return nil
	case l.host.Solo != nil:
		return errQuit
	case l.startOver:
		l.startOver = false
		l.notify("You find yourself back at the start. Type play for another game.")
		// A world may end as soon as it starts; the lobby never does.
		if err := l.enter(l.lastGame); err != nil || l.at.Zone != 0 {
			return err
		}
	}
	return l.enter(wire.Entry{Spec: games.Lobby})
}

// starts lists what play offers. A world on the shelf hides a game that has the same name.
func (l *lobby) starts() (starts []game.Start) {
	for _, g := range game.All() {
		for _, start := range g.Starts {
			isOffered := !start.Online || l.host.Solo == nil
			if isOffered && l.host.Worlds.Get(start.Name) == nil {
				starts = append(starts, start)
			}
		}
		if g.World == nil {
			continue
		}
		for _, world := range l.host.Worlds.All() {
			if start, plays := g.World(world); plays {
				starts = append(starts, start)
			}
		}
	}
	return starts
}

func (l *lobby) gameNames() (names []string) {
	for _, start := range l.starts() {
		names = append(names, start.Name)
	}
	return names
}

func (l *lobby) listGames() {
	var rows [][]event.Choice
	for _, start := range l.starts() {
		line := "play " + start.Name
		rows = append(rows, []event.Choice{{Label: strings.TrimSpace(line + " " + start.Args), Line: line}, {Label: start.About}})
	}
	l.report(event.Heading("The games:"), event.Table(rows))
	if l.host.Store != nil {
		archive{l.avatar}.tellUpcoming()
	}
}

func (l *lobby) play(rest string) error {
	name, args := text.CutWord(strings.ToLower(rest))
	if name == "" {
		l.listGames()
		return nil
	}
	if name == eventStart && l.host.Store != nil && l.host.Worlds.Get(name) == nil {
		return l.playEvent(args)
	}
	starts := l.starts()
	for i, word := range strings.Fields(args) { // a start's name may have two words, as "descent daily" has
		if j := slices.IndexFunc(starts, func(start game.Start) bool { return isTwoWords(start.Name, name, word) }); j >= 0 {
			return l.start(starts[j], strings.Join(slices.Delete(strings.Fields(args), i, i+1), " "))
		}
	}
	for _, fits := range []func(string, string) bool{strings.EqualFold, strings.HasPrefix} {
		if i := slices.IndexFunc(starts, func(start game.Start) bool { return fits(start.Name, name) }); i >= 0 {
			return l.start(starts[i], args)
		}
	}
	l.refuse("There is no game called " + name + ". Type play to list them.")
	l.suggest(name, l.gameNames())
	return nil
}

func isTwoWords(name, first, second string) bool {
	return name == first+" "+second || name == second+" "+first
}

func (l *lobby) start(start game.Start, args string) error {
	if l.isVisiting() && isSameGame(start.Spec, l.held) {
		if back, err := l.goBack(); back || err != nil {
			return err
		}
	}
	if start.Daily {
		if err := l.mayPlayDaily(start.Spec); err != nil {
			return err
		}
	}
	loadout, err := l.loadoutFor(start, args)
	if err != nil {
		return err
	}
	if start.Spec.Policy().Visited {
		return l.visit(wire.Entry{Spec: start.Spec, Loadout: loadout})
	}
	return l.switchGame(l.stakes, func() (entry wire.Entry, err error) {
		entry.Spec = start.Spec
		if start.Choose != nil {
			entry.Spec, err = start.Choose(args, l.query)
		}
		if err == nil && start.Daily {
			entry, err = l.spendDailyTry(entry.Spec)
		}
		entry.Loadout = loadout
		return entry, err
	})
}

func (l *lobby) again(string) error {
	if l.lastGame.Spec.Event != 0 {
		return l.playEvent(l.calling)
	}
	if last := l.lastGame.Spec; last.Day != "" { // today's, which may be ranked or not
		if last.Game().Catalog == nil {
			return l.start(dailyOf(last.Game()), "")
		}
		return l.start(dailyOf(last.Game()), l.calling)
	}
	if l.lastGame.Spec.Policy().Visited {
		return l.visit(wire.Entry{Spec: l.lastGame.Spec})
	}
	return l.switchGame(l.stakes, func() (wire.Entry, error) { return l.lastGame, nil })
}

// restart takes a script at its word that it wants to lose its progress.
func (l *lobby) restart(string) error {
	stakes := l.at.InputState
	if !l.needs.Hints {
		stakes.RulesInputState = game.RulesInputState{}
	}
	return l.switchGame(stakes.Stakes, func() (wire.Entry, error) { return l.lastGame, nil })
}

// switchGame leaves the hero's game for another. Nothing is given up until the
// fight is over, the player has agreed to any loss, and choose has succeeded.
func (l *lobby) switchGame(stakes func() []string, choose func() (wire.Entry, error)) error {
	if err := l.getFree(); err != nil {
		return err
	}
	if l.isVisiting() && l.held.Kind != "" { // which is what there is to lose
		return l.switchFromHeldRun(stakes, choose)
	}
	if err := l.confirmLoss(stakes()); err != nil {
		return l.resume(err)
	}
	entry, err := choose()
	if err != nil {
		return l.resume(err)
	}
	if err := l.leave(); err != nil {
		return err
	}
	l.startOver = false
	l.rememberVisit("")
	if l.host.Solo != nil {
		entry.Seed = l.host.Solo.Seed
	}
	if entry.Loadout == nil && (l.calling != "" || l.settings.Bought != nil) {
		entry.Loadout = &game.Loadout{WantedCalling: l.calling, Unlocks: l.settings.Bought}
	}
	return l.enter(entry)
}

// getFree gives errLater until the hero is out of any fight that they must see through.
func (l *lobby) getFree() error {
	if err := l.callOffOrders(); err != nil {
		return err
	}
	if l.at.Busy {
		return errLater
	}
	if !l.at.IsBound() {
		return nil
	}
	if err := l.confirmFightingOn(); err != nil {
		return cmp.Or(l.resume(err), errCancelled)
	}
	return cmp.Or(l.actIfAble(game.Leave), errLater)
}

func (l *lobby) stakes() []string { return l.at.Stakes() }

func (l *lobby) confirmLoss(stakes []string) error {
	if len(stakes) == 0 {
		return nil
	}
	return l.confirm("Leave " + text.List(stakes, "and") + " behind")
}

func (l *lobby) confirmFightingOn() error {
	return l.confirm("A battle that has begun is fought to its end. Have the rest fought for you, and then go")
}

// callOffOrders spares a person who wants to leave the rounds that they had
// ordered. A script that types ahead means them to be fought.
func (l *lobby) callOffOrders() error {
	if l.at.Ordered && !l.at.Turns && l.needs.Hints && !l.typed.ended {
		return l.actIfAble(game.Stop)
	}
	return nil
}

func (l *lobby) startSolo() error {
	err := l.play(l.host.Solo.Game)
	if errors.Is(err, errCancelled) {
		return errQuit // there is no other game to fall back on
	}
	return err
}

func (l *lobby) join(name string) error {
	if name == "" {
		return l.reject("Whom? Type join NAME, or who to see who is online.")
	}
	return l.goTo(func() (wire.Entry, error) {
		friend, refusal, err := l.find(wire.Query{Op: wire.Locate, Name: name})
		switch {
		case err != nil:
		case friend.ID == l.hero.ID:
			err = l.reject("You can't join yourself.")
		case friend.Zone == l.at.Zone:
			err = l.reject("You are already in %s with %s.", friend.Spec, friend.Name)
		case refusal != "":
			err = l.reject("%s", refusal)
		}
		if friend.Spec.Policy().Visited {
			return wire.Entry{Spec: friend.Spec}, err
		}
		return wire.Entry{Zone: friend.Zone}, err
	})
}

func (l *lobby) watch(name string) error {
	if name == "" {
		return l.reject("Whom? Type watch NAME, or who to see who is online.")
	}
	return l.goTo(func() (wire.Entry, error) {
		star, refusal, err := l.find(wire.Query{Op: wire.LocateToWatch, Name: name})
		switch {
		case err != nil:
		case star.ID == l.hero.ID:
			err = l.reject("You can't watch yourself.")
		case refusal != "":
			err = l.reject("%s", refusal)
		default:
			err = archive{l.avatar}.hideSpoilers(star.Spec)
		}
		return wire.Entry{Spec: games.Lobby, Watch: star.ID, Beside: star.Zone}, err
	})
}

// goTo locates a friend twice: once so that nobody is asked to give up gold for
// nothing, and again because the friend may move on during a question.
func (l *lobby) goTo(locate func() (wire.Entry, error)) error {
	entry, err := locate()
	switch {
	case err != nil:
		return err
	case entry.Spec.Policy().Visited:
		return l.visit(entry)
	}
	return l.switchGame(l.stakes, locate)
}
