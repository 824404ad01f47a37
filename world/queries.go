package world

import (
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

func (w *World) handleQuery(q *wire.Query) wire.Answer {
	switch q.Op {
	case wire.Who:
		return w.roster.who(q.Limit)
	case wire.Locate, wire.LocateToWatch, wire.Tell, wire.Kick:
		return w.findHero(q)
	case wire.Broadcast:
		w.outboxes.broadcast(q.Message, q.Asker)
	case wire.Pulse, wire.Survey:
		answer := wire.Answer{Count: w.roster.online, Running: len(w.zones.byID), Queue: len(w.inbox), Lag: w.journal.Lag(), Trouble: w.trouble}
		if q.Op == wire.Survey {
			answer.Catacombs = w.listCatacombs()
		}
		return answer
	case wire.Seek:
		return w.seek(q)
	case wire.Tend:
		return w.updateCluster(q)
	case wire.Reseed:
		return w.reseed(q.Seed, q.Size)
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

// findHero answers the queries that name one hero. It is empty if they are not online.
func (w *World) findHero(q *wire.Query) wire.Answer {
	p := w.roster.named(q.Name)
	if q.NewName != "" {
		w.factory.renameFallen(q.Name, q.NewName)
		if p != nil && p.Lasting && w.roster.nameRefusal(q.NewName) == "" {
			w.roster.rename(p, q.NewName)
		}
	}
	if p == nil || p.link == nil && (!p.expected || q.Op == wire.Kick) {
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

func (w *World) listCatacombs() []wire.ZoneInfo {
	var all []wire.ZoneInfo
	for _, z := range w.zones.openZones(games.Default) {
		all = append(all, wire.ZoneInfo{Spec: z.Spec, Seed: z.Seed, Heroes: len(z.Heroes), Monsters: len(z.Monsters)})
	}
	if all != nil {
		return all
	}
	if next := w.factory.preview(games.Default, nil, nil); next != nil {
		all = append(all, wire.ZoneInfo{Spec: next.Spec, Seed: next.Seed, Monsters: len(next.Monsters)})
	}
	return all
}

// reseed replaces every zone of the default game. A chosen seed goes to the oldest
// alone, since its seed is told to the last hero out.
func (w *World) reseed(seed *int64, size int) (answer wire.Answer) {
	if size != 0 {
		w.factory.size = size
	}
	w.factory.seed = seedOr(seed)
	delete(w.factory.fallen, games.Default.Game())
	for _, z := range w.zones.openZones(games.Default) {
		w.step(z, game.Input{Kind: game.Reseed, Seed: w.factory.seed, Number: w.factory.size})
		if len(z.Heroes) > 0 {
			answer.Count += len(z.Heroes)
			w.factory.seed = wire.NewID()
		}
	}
	answer.Catacombs = w.listCatacombs()
	return answer
}
