package world

import (
	"fmt"
	"slices"
)

// recoverZone is deferred by every function that runs a game's code, so that a panic costs only one zone.
func (w *World) recoverZone(z *zone, doing string) {
	if cause := recover(); cause != nil {
		w.closeFaultyZone(z, doing, cause)
	}
}

// closeFaultyZone closes a zone whose state can no longer be trusted.
// The sessions of its heroes will see that they are in no zone, and take them to the lobby.
func (w *World) closeFaultyZone(z *zone, doing string, cause any) {
	z.logPanic(doing + ": " + fmt.Sprint(cause))
	for _, id := range w.zones.close(z) {
		if p := w.roster.byID[id]; p == nil || p.link == nil || p.run != z {
			w.roster.loginNotices[id] = "Your saved run cannot be resumed: a fault in the server has ended it."
		}
	}
	for _, p := range slices.Clone(w.roster.byName) {
		switch {
		case p.realm == z:
			w.outboxes.notify(p, z.Words.Text("server_realm_restarted"))
			w.outboxes.dropQueuedMoves(p)
			w.outboxes.endVisit(p)
		case p.run == z && p.realm != nil:
			p.run = nil
		case p.run == z:
			p.run = nil
			w.outboxes.endAllWatching(p)
			w.outboxes.notify(p, "The roof falls in: a fault in the server has ended this game. You scramble back to the camp.")
			w.outboxes.dropQueuedMoves(p)
			w.roster.forgetIfGone(p)
		}
	}
	if z.Policy().SavesCharacters {
		// The next visitor opens the realm again, as it was saved after the last step that finished.
		w.journal.Release(z.storageKey)
	}
}
