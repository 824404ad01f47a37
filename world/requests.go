package world

import (
	"cmp"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

const (
	alreadyPlaying = "You are already in a game."
	worldIsGone    = "That world is no longer here. Type play to see the games."
)

// handleRequest carries out one request from a session, and leaves the reply in that player's outbox.
func (w *World) handleRequest(link *wire.Link, request wire.Request) {
	if request.Op == wire.Attach {
		w.attach(link, request)
		return
	}
	if request.Op == wire.Enter && request.Hero != nil {
		w.attach(link, request)
	}
	p := w.roster.playerOf(link)
	if p == nil {
		return
	}
	w.outboxes.markDue(p).Reply = wire.Done
	switch request.Op {
	case wire.Enter:
		w.enter(p, *request.Entry)
	case wire.Act:
		if mustDefer(p, request, w.saver.isPaused) {
			p.outbox.Reply = wire.Deferred
			return
		}
		w.act(p, request.Input)
	case wire.Update:
		w.updateHero(p, *request.Hero)
	case wire.Return:
		w.saver.resumeRun(p)
	case wire.Detach:
		if request.KeepPresent {
			w.awaitNextLink(p)
		} else {
			w.detach(p, request.HoldPlace)
		}
	}
}

func (w *World) updateHero(p *player, hero wire.Hero) {
	changesGender := hero.Gender != p.Gender
	p.Hero = hero
	p.invalidateStatus()
	if p.NoWatchers && len(p.watchers) > 0 {
		w.outboxes.endAllWatching(p)
	}
	if changesGender && p.realm != nil {
		w.act(p, game.Input{Kind: game.Prefer})
	}
}

// mustDefer reports whether a command has to go back to its session without reaching the hero's zone.
func mustDefer(p *player, request wire.Request, isPaused bool) bool {
	if p.currentZone() == nil {
		// The run ended while the command was on its way.
		return true
	}
	isStale := request.Epoch != 0 && request.Epoch != p.epoch
	if !isStale && !isPaused {
		return false
	}
	kind := request.Input.Kind
	verb := p.currentZone().Verb(kind)
	isMove := verb != nil && verb.When != game.Anytime
	return isMove || isPaused && (kind == game.Leave || kind == game.Invite)
}

// act plays a command in the hero's zone.
func (w *World) act(p *player, input game.Input) {
	switch {
	case input.Kind == game.Stop && p.watching != nil:
		w.zones.queueParkCheck(p.watching)
		w.outboxes.stopWatching(p)
		input.Kind = game.Look
	case input.Kind == game.Back && p.realm == nil:
		w.welcomeBack(p)
	}
	input.Hero = p.ID
	input.WaitsForOrders = p.WaitsForOrders
	input.Gender = p.Gender
	if p.currentZone() == nil {
		return
	}
	if result := w.step(p.currentZone(), input); result.Deferred {
		w.outboxes.markDue(p).Reply = wire.Deferred
	}
	if len(p.watchers) > 0 && p.isUnseen() {
		w.outboxes.endAllWatching(p)
	}
}

// enter starts a run for a hero, or a visit if the entry names a realm.
func (w *World) enter(p *player, entry wire.Entry) {
	if entry.Spec.Policy().SavesCharacters {
		w.visit(p, entry)
		return
	}
	if p.currentZone() != nil {
		w.outboxes.refuse(p, alreadyPlaying)
		return
	}
	if w.saver.isPaused || entry.ExistingOnly && w.zones.openZoneWithSpace(entry.Spec) == nil {
		w.outboxes.markDue(p).Reply = wire.Deferred
		return
	}
	z, refusal := w.zoneFor(p, entry)
	if z == nil {
		w.outboxes.refuse(p, refusal)
		return
	}
	p.run = z
	p.away = false
	w.step(z, game.Input{Kind: game.Enter, Hero: p.ID, Text: p.Name, CallingChoice: entry.CallingChoice, Resumes: entry.Resumes})
	if entry.Resumes {
		w.outboxes.refreshCompany(z, p)
	}
	if (z.Spec.Day != "" || z.Spec.Event != 0) && z.saved != nil {
		// The hero's one try at this game is already spent, so a crash must not lose the run.
		w.journal.SaveNow()
	}
	if entry.Watch != 0 {
		w.outboxes.watch(p, w.roster.byID[entry.Watch], entry.WatchZone)
	}
}

// zoneFor finds or opens the zone that an entry asks for.
func (w *World) zoneFor(p *player, entry wire.Entry) (z *zone, refusal string) {
	spec := entry.Spec
	if entry.Zone != 0 {
		z = w.zones.byID[entry.Zone]
		if z != nil && z.Policy().SavesCharacters {
			// A realm must be entered by a visit, which loads the hero's character.
			z = nil
		}
		refusal = w.joinRefusal(z, p.ID)
		if refusal == "" {
			return z, ""
		}
		if spec.Kind == "" {
			return nil, refusal
		}
	}
	layout := w.config.Worlds.Get(spec.World)
	if spec.World != "" && (layout == nil || layout.Realm != nil) {
		return nil, worldIsGone
	}
	if z := cmp.Or(w.zones.nextInSeries(entry), w.zones.openZoneWithSpace(spec)); z != nil {
		return z, ""
	}
	state := w.factory.open(spec, layout, entry.Seed)
	if state == nil {
		return nil, "That game cannot start, because of a fault in the server."
	}
	id := wire.ZoneID(wire.NewID())
	z = w.addZone(id, state, w.journal.Open(id, state))
	if entry.Series != 0 {
		z.series = entry.Series
		w.zones.latestInSeries[entry.Series] = z
	}
	return z, ""
}

// joinRefusal returns the reason why a hero cannot join a zone, or "" if they can. The zone may be nil.
func (w *World) joinRefusal(z *zone, hero game.HeroID) (refusal string) {
	// This is also the result if the game's code panics.
	refusal = "That game is over."
	if z == nil {
		return refusal
	}
	defer w.recoverZone(z, "admitting a hero")
	refusal = z.JoinRefusal(hero)
	if refusal == "" && w.zones.isFull(z) {
		return w.zones.fullRefusal()
	}
	return refusal
}
