package world

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

// updateLayout moves a zone to the latest edit of its world. If the world has been removed, the zone plays on in the old rooms.
func (w *World) updateLayout(z *zone) {
	if z.Policy().Editable {
		// A draft changes only through draftLayout.
		return
	}
	layout := w.config.Worlds.Get(z.Spec.World)
	if layout == nil || (layout.Realm != nil) != z.Policy().SavesCharacters {
		layout = z.Layout
	} else if z.Policy().SavesCharacters && w.config.Worlds.StorageKey(layout) != z.storageKey {
		w.withdrawRealm(z)
		return
	}
	if layout.Digest != z.Digest || !z.FitsLayout() {
		w.step(z, game.Input{Kind: game.Reload, Layout: layout})
	}
}

// draftLayout returns a draft's layout with every edit so far, and moves the draft's zone to that layout.
func (w *World) draftLayout(spec game.Spec) *content.Layout {
	z := w.zones.openZoneWithSpace(spec)
	if z != nil {
		defer w.recoverZone(z, "applying an edit")
	}
	layout, isChanged := w.config.Worlds.Drafts.Latest(spec.World)
	if z != nil && layout != nil && (isChanged || layout != z.Layout) {
		w.step(z, game.Input{Kind: game.Reload, Layout: layout})
		w.saver.saveCharacters(z, z.Heroes)
	}
	return layout
}

// reloadBuiltRealm applies a change to a realm that was built in the game, or to its draft.
func (w *World) reloadBuiltRealm(q *wire.Query) {
	spec := games.Visited(q.World)
	layout, _ := w.realmLayout(spec)
	z := w.zones.openZoneWithSpace(spec)
	switch {
	case z == nil:
	case layout == nil && q.Erased:
		w.zones.close(z)
		w.journal.Discard(z.storageKey)
		for _, p := range w.roster.visitorsOf(z) {
			w.outboxes.notify(p, z.Words.Text("server_realm_deleted"))
			w.outboxes.dropQueuedMoves(p)
			w.outboxes.endVisit(p)
		}
	case layout == nil:
		w.withdrawRealm(z)
	default:
		w.updateLayout(z)
		for _, p := range w.roster.visitorsOf(z) {
			if p.ID == q.Expel {
				w.step(z, game.Input{Kind: game.Expel, Hero: p.ID})
			} else if q.Message != nil && p.ID != q.Asker {
				w.outboxes.tell(p, q.Message)
			}
		}
		w.releaseIfUnused(z)
	}
}

// withdrawRealm sends every hero out of a realm, saves it, and takes it out of memory.
func (w *World) withdrawRealm(z *zone) {
	for _, p := range w.roster.visitorsOf(z) {
		w.outboxes.notify(p, z.Words.Text("server_realm_withdrawn"))
		w.step(z, game.Input{Kind: game.Expel, Hero: p.ID})
	}
	if !z.closed {
		w.saver.release(z)
		w.zones.close(z)
	}
}
