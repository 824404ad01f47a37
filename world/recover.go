package world

import (
	"context"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// Recover takes up the zones that the dead nodes ran, as they were last saved.
// A world with a store needs it once, before Run.
func (w *World) Recover(ctx context.Context, dead []wire.NodeID) error {
	w.now = game.Tick(time.Now().UnixMilli())
	fallen, err := w.config.Store.Fallen(ctx)
	if err != nil {
		w.config.Log.Error("cannot read the graves", "error", err)
		fallen = nil
	}
	for _, run := range slices.Backward(fallen) {
		w.factory.rememberFallen(run)
	}
	if err := w.config.Store.AddNode(ctx, w.config.Node); err != nil {
		return err
	}
	for {
		r := w.journal.CommitFirst(dead)
		w.finishCommit(r)
		dead = r.Unadopted
		if r.Err != nil || len(dead) == 0 {
			return r.Err
		}
	}
}

// adopt runs a saved zone, whose heroes have yet to come back. It is fitted to
// today's rooms before anything reads it. One that cannot be read is left in the
// database as it is.
func (w *World) adopt(saved store.SavedZone) {
	if w.zones.byID[saved.ID] != nil || w.journal.HasUnsentChanges(saved.ID) {
		return // a commit that was tried twice gives back zones that never left
	}
	restored, news, err := w.journal.Restore(saved, w.config.Worlds.Get)
	if err != nil {
		w.config.Log.Error("cannot resume a saved zone", "zone", saved.ID, "error", err)
		for id := range saved.Places {
			w.roster.loginNotices[id] = "Your saved run cannot be resumed: " + err.Error() + ". It has been left as it is, for the operator."
		}
		return
	}
	z := w.addZone(saved.ID, restored.State, restored)
	defer w.recoverZone(z, "resuming")
	for id, place := range saved.Places {
		if z.Hero(id) == nil { // it began among steps that could not be replayed
			w.roster.loginNotices[id] = "Your saved run cannot be resumed: the game has changed since it began."
			w.journal.Vacate(id, place.Replay)
		}
	}
	var strays []game.HeroID
	var stillThere []*player // as far as the zone knows
	for _, h := range z.Heroes {
		switch p := w.seat(z, h, saved.Places); {
		case p == nil:
			strays = append(strays, h.ID)
			restored.Forget(h.ID)
		case !h.Away && p.realm != nil:
			stillThere = append(stillThere, p)
		case !h.Away && p.link == nil:
			stillThere = append(stillThere, p)
			w.expect(p)
		}
	}
	w.updateLayout(z)
	for _, id := range strays {
		w.step(z, game.Input{Kind: game.Withdraw, Hero: id})
	}
	for _, p := range stillThere {
		if !p.expected && p.run == z {
			w.markDisconnected(p)
		}
	}
	if news != "" {
		w.config.Log.Warn("a saved zone has changed", "zone", saved.ID, "game", z.Spec.Kind, "world", z.Spec.World, "told", news)
		w.tellRestored(z, wire.ForActor(wire.Notice{Words: news}))
	}
	w.step(z, game.Input{Kind: game.Wake})
}

// seat gives a saved hero a player, unless their run has ended or been replaced.
func (w *World) seat(z *zone, h *game.Hero, places map[game.HeroID]store.SavedPlace) *player {
	place, placed := places[h.ID]
	p := w.roster.byID[h.ID]
	if !placed || p != nil && p.run != nil || !z.saved.MatchPlace(h.ID, place) {
		return nil
	}
	if p == nil {
		p = w.roster.add(wire.Hero{ID: h.ID, Name: h.Name, Lasting: place.Lasting})
	}
	p.run = z
	p.away = h.Away
	return p
}

func (w *World) tellRestored(z *zone, m *wire.Message) {
	for _, h := range z.Heroes {
		if h.Away {
			z.saved.AddMissed(h.ID, m)
		} else if p := w.roster.byID[h.ID]; p != nil {
			w.outboxes.tell(p, m)
		}
	}
}
