package world

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

func (w *World) answer(q *wire.Query) wire.Answer {
	switch q.Op {
	case wire.Who:
		return w.who(q.Limit)
	case wire.Locate, wire.Spot, wire.Tell, wire.Kick:
		return w.reach(q)
	case wire.Broadcast:
		w.broadcast(q.Message, q.Asker)
	case wire.Pulse, wire.Survey:
		answer := wire.Answer{Count: w.roster.online, Running: len(w.zones), Queue: len(w.inbox), Lag: w.lag(), Trouble: w.journal.trouble}
		if q.Op == wire.Survey {
			answer.Catacombs = w.survey()
		}
		return answer
	case wire.Seek:
		return w.seek(q)
	case wire.Tend:
		return w.tend(q)
	case wire.Reseed:
		return w.reseed(q.Seed, q.Size)
	case wire.Reload:
		for _, z := range w.zones {
			w.refresh(z)
		}
	}
	return wire.Answer{}
}

func (w *World) who(limit int) wire.Answer {
	answer := wire.Answer{Count: w.roster.online}
	for _, p := range w.roster.byName {
		if len(answer.Heroes) == limit {
			break
		}
		if p.link != nil {
			answer.Heroes = append(answer.Heroes, p.presence())
		}
	}
	return answer
}

// reach answers the queries that name one hero. It is empty if they are not online.
func (w *World) reach(q *wire.Query) wire.Answer {
	p := w.roster.named(q.Name)
	if p == nil || p.link == nil && (!p.expected || q.Op == wire.Kick) {
		return wire.Answer{}
	}
	answer := wire.Answer{Heroes: []wire.Presence{p.presence()}}
	switch q.Op {
	case wire.Locate:
		answer.Refusal = w.turnsAway(p.zone, q.Asker)
	case wire.Spot:
		answer.Refusal = refusesWatchers(p)
	case wire.Tell:
		w.tell(p, q.Message)
	case wire.Kick:
		p.link.Drop(q.Farewell)
	}
	return answer
}

func (w *World) survey() []wire.ZoneInfo {
	var all []wire.ZoneInfo
	for _, z := range w.open[sharedKey] {
		all = append(all, wire.ZoneInfo{Spec: z.Spec, Seed: z.Seed, Heroes: len(z.Heroes), Monsters: len(z.Monsters)})
	}
	if all == nil {
		next := game.New(game.Spec{Kind: game.Shared, Size: w.size}, nil, w.nextSeed, 0)
		all = append(all, wire.ZoneInfo{Spec: next.Spec, Seed: next.Seed, Monsters: len(next.Monsters)})
	}
	return all
}

var sharedKey = game.Spec{Kind: game.Shared}

// reseed replaces every shared catacomb. A chosen seed goes to the oldest
// alone, since its seed is told to the last hero out.
func (w *World) reseed(seed *int64, size int) (answer wire.Answer) {
	if size != 0 {
		w.size = size
	}
	w.nextSeed = seedOr(seed)
	w.graves = nil
	for _, z := range slices.Clone(w.open[sharedKey]) {
		w.step(z, game.Input{Kind: game.Reseed, Seed: w.nextSeed, Number: w.size})
		if len(z.Heroes) > 0 {
			answer.Count += len(z.Heroes)
			w.nextSeed = wire.NewID()
		}
	}
	answer.Catacombs = w.survey()
	return answer
}
