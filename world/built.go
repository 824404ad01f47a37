package world

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

// draftLayout returns a draft's layout with every change so far, and has moved any zone of it onto that.
func (w *World) draftLayout(spec game.Spec) *content.Layout {
	z := w.zones.openZoneWithSpace(spec)
	if z != nil {
		defer w.recoverZone(z, "applying an edit")
	}
	layout, isChanged := w.config.Worlds.Drafts.Latest(spec.World)
	if z != nil && layout != nil && (isChanged || layout != z.Layout) {
		w.step(z, game.Input{Kind: game.Reload, Layout: layout})
		w.keep(z, z.Heroes)
	}
	return layout
}

// reloadBuiltRealm follows a change to a realm that is built in the game, or to its draft.
func (w *World) reloadBuiltRealm(q *wire.Query) {
	spec := games.Visited(q.World)
	isGone := w.realmLayout(spec) == nil
	z := w.zones.openZoneWithSpace(spec)
	switch {
	case z == nil:
		return
	case isGone && q.Erased:
		w.erase(z)
		return
	case !isGone:
		w.updateLayout(z)
	}
	for _, h := range slices.Clone(z.Heroes) {
		switch p := w.roster.byID[h.ID]; {
		case p == nil || p.realm != z:
		case isGone:
			w.outboxes.notify(p, "This realm has been withdrawn. Your character is kept, in case it comes back.")
			w.step(z, game.Input{Kind: game.Expel, Hero: h.ID})
		case h.ID == q.Expel:
			w.step(z, game.Input{Kind: game.Expel, Hero: h.ID})
		case q.Message != nil && h.ID != q.Asker:
			w.outboxes.tell(p, q.Message)
		}
	}
	w.releaseIfUnused(z)
}

// erase closes a realm, and saves nothing more of it.
func (w *World) erase(z *zone) {
	w.closeZone(z)
	w.journal.Discard(z.Spec.World)
	for _, h := range z.Heroes {
		if p := w.roster.byID[h.ID]; p != nil && p.realm == z {
			w.outboxes.notify(p, "This realm has been deleted.")
			w.outboxes.dropQueuedMoves(p)
			w.endVisit(p)
		}
	}
}

func (w *World) reportFaults(z *zone, faults []game.ScriptError) {
	for _, fault := range faults {
		if w.config.ScriptFailed != nil && !z.Policy().BuildersOnly {
			w.config.ScriptFailed(z.Spec.World, fault)
			continue
		}
		for _, h := range z.Heroes {
			if p := w.roster.byID[h.ID]; p != nil && p.realm == z {
				w.outboxes.notify(p, "Script error in "+fault.String())
			}
		}
	}
}
