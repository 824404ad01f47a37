package world

import (
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

// handleQuery answers a question that needs no link, such as one from an admin command or from a gateway.
func (w *World) handleQuery(q *wire.Query) wire.Answer {
	switch q.Op {
	case wire.Who:
		return w.roster.who(q.Limit)
	case wire.Locate, wire.LocateToWatch, wire.Tell, wire.Kick:
		return w.handleHeroQuery(q)
	case wire.Broadcast:
		w.outboxes.broadcast(q.Message, q.Asker)
	case wire.GetHealth, wire.GetOverview:
		answer := wire.Answer{
			Count: w.roster.online, Running: len(w.zones.byID), Queue: len(w.inbox), Lag: w.journal.Lag(), SaveError: w.saver.failure,
		}
		if q.Op == wire.GetOverview {
			answer.Catacombs = w.factory.openOrNextCatacombs(&w.zones)
		}
		return answer
	case wire.GetClaim:
		return wire.Answer{Load: w.zones.heroes, Claim: w.claimOn(q)}
	case wire.Heartbeat:
		w.updateCluster(q)
		return wire.Answer{Load: w.zones.heroes}
	case wire.Reseed:
		return w.reseed(q.Seed, q.Size)
	case wire.Unpost:
		return w.unpost(q.World, q.Note)
	case wire.EraseNotes:
		w.stepRealms(game.Input{Kind: game.Unpost, Hero: q.Asker})
	case wire.Unrank:
		w.stepRealms(game.Input{Kind: game.Unrank, Text: q.Name, Until: q.Until})
	case wire.Reload:
		if q.World != "" {
			w.reloadBuiltRealm(q)
			break
		}
		for _, z := range w.zones.byID {
			w.updateLayout(z)
		}
	}
	return wire.Answer{}
}

// handleHeroQuery answers a query that names one hero. The answer is empty if that hero is not online.
func (w *World) handleHeroQuery(q *wire.Query) wire.Answer {
	p := w.roster.named(q.Name)
	if q.NewName != "" {
		w.factory.renameFallen(q.Name, q.NewName)
		w.stepRealms(game.Input{Kind: game.Rename, Hero: q.Asker, Text: q.NewName})
		if p != nil && p.Registered && w.roster.nameRefusal(q.NewName) == "" {
			w.roster.rename(p, q.NewName)
		}
	}
	// A hero who awaits a reconnect counts as online, but has no link that could be kicked.
	if p == nil || p.link == nil && (!p.awaitsReconnect || q.Op == wire.Kick) {
		return wire.Answer{}
	}
	isSoughtByOther := (q.Op == wire.Locate || q.Op == wire.LocateToWatch) && q.Asker != 0 && q.Asker != p.ID
	if isSoughtByOther && p.isUnseen() {
		return wire.Answer{}
	}
	answer := wire.Answer{Heroes: []wire.OnlineHero{p.onlineHero()}}
	switch q.Op {
	case wire.Locate:
		answer.Refusal = w.joinRefusal(p.currentZone(), q.Asker)
	case wire.LocateToWatch:
		answer.Refusal = watchRefusal(p)
	case wire.Tell:
		w.outboxes.tell(p, q.Message)
	case wire.Kick:
		p.link.Drop(q.Farewell)
	}
	return answer
}

// reseed replaces the contents of every shared catacomb. Only the oldest gets a chosen seed: the last hero to leave
// a catacomb is told its seed, and must not learn the layout of another one from that.
func (w *World) reseed(seed *int64, size int) (answer wire.Answer) {
	if size != 0 {
		w.factory.size = size
	}
	w.factory.seed = seedOrRandom(seed)
	delete(w.factory.fallen, games.Default.Game())
	for _, z := range w.zones.openZones(games.Default) {
		w.step(z, game.Input{Kind: game.Reseed, Seed: w.factory.seed, Number: w.factory.size})
		if len(z.Heroes) > 0 {
			answer.Count += len(z.Heroes)
			w.factory.seed = wire.NewID()
		}
	}
	answer.Catacombs = w.factory.openOrNextCatacombs(&w.zones)
	return answer
}

func (w *World) unpost(realm string, note int) (answer wire.Answer) {
	z := w.zones.openZoneWithSpace(games.Visited(realm))
	if z == nil {
		return answer
	}
	answer.Running = 1
	if w.step(z, game.Input{Kind: game.Unpost, Number: note}).Changed {
		answer.Count = 1
	}
	return answer
}

// stepRealms gives an input to each realm that is in memory.
func (w *World) stepRealms(input game.Input) {
	for _, z := range w.zones.byID {
		if z.storageKey != "" {
			w.step(z, input)
		}
	}
}
