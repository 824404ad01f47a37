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
	case wire.Locate, wire.Tell:
		return w.reach(q)
	case wire.Broadcast:
		for _, p := range w.roster.byName {
			if p.ID != q.Asker {
				w.tell(p, q.Message)
			}
		}
	case wire.Survey:
		return wire.Answer{Count: w.roster.online, Zones: w.survey()}
	case wire.Reseed:
		return w.reseed(q.Seed, q.Size)
	case wire.Reload:
		for _, z := range slices.Clone(w.byAge) {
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
	if p == nil || p.link == nil {
		return wire.Answer{}
	}
	answer := wire.Answer{Heroes: []wire.Presence{p.presence()}}
	switch q.Op {
	case wire.Locate:
		answer.Refusal = w.turnsAway(p.zone, q.Asker)
	case wire.Tell:
		w.tell(p, q.Message)
	}
	return answer
}

func (w *World) survey() []wire.ZoneInfo {
	var all []wire.ZoneInfo
	for _, z := range w.byAge {
		all = append(all, wire.ZoneInfo{Spec: z.Spec, Seed: z.Seed, Heroes: len(z.Heroes), Monsters: len(z.Monsters)})
	}
	if !slices.ContainsFunc(all, isShared) {
		next := game.New(game.Spec{Kind: game.Shared, Size: w.size}, nil, w.nextSeed, 0)
		all = append(all, wire.ZoneInfo{Spec: next.Spec, Seed: next.Seed, Monsters: len(next.Monsters)})
	}
	return all
}

func isShared(z wire.ZoneInfo) bool { return z.Spec.Kind == game.Shared }

// reseed replaces every shared catacomb. A chosen seed goes to the oldest
// alone, since its seed is told to the last hero out.
func (w *World) reseed(seed *int64, size int) (answer wire.Answer) {
	if size != 0 {
		w.size = size
	}
	w.nextSeed = seedOr(seed)
	for _, z := range slices.Clone(w.byAge) {
		if z.Spec.Kind != game.Shared {
			continue
		}
		w.step(z, game.Input{Kind: game.Reseed, Seed: w.nextSeed, Number: w.size})
		if len(z.Heroes) > 0 {
			answer.Count += len(z.Heroes)
			w.nextSeed = wire.NewID()
		}
	}
	answer.Zones = slices.DeleteFunc(w.survey(), func(z wire.ZoneInfo) bool { return !isShared(z) })
	return answer
}
