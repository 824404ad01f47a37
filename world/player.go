package world

import (
	"cmp"

	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
)

// A player is the world's record of one hero. It exists while the hero has a link, is in a zone, or awaits a reconnect.
type player struct {
	wire.Hero
	nameKey, nameShape string

	// link is nil while the player is disconnected.
	link *wire.Link
	// run is the zone of the hero's run, or the lobby. It is nil between runs.
	run *zone
	// realm is the realm that the hero is visiting, or nil. Their run waits during a visit.
	realm *zone
	// away is true from when the hero leaves their run unattended until their session sends game.Back.
	away bool
	// awaitsReconnect marks the hero of an adopted zone, who counts as present until their gateway reconnects.
	awaitsReconnect bool
	// epoch changes whenever queued moves are dropped, so that a move which was already on its way is recognised as stale.
	// It is random, so that another node never repeats it.
	epoch int64

	// outbox is filled by steps and emptied by a flush.
	outbox outbox
	// isDue is true while the player is listed in outboxes.due.
	isDue bool
	// deadline is when the delayed messages in the outbox must be sent. It is 0 if there are none.
	deadline game.Tick

	// vocabulary is that of the zone in the last delivery to this link.
	vocabulary *game.Vocabulary

	// statusVersion is the version of the zone from which the player's last status was made.
	statusVersion uint64
	// othersChanged is set in a crowded zone when only the list of other heroes is out of date.
	othersChanged bool
	// showsFriends is true if the last status had friends in it, whose buttons depend on who is there.
	showsFriends bool

	// runBatch is the number of the batch that records the run which has just ended, or 0.
	runBatch int64
	// summaryAt is the index in the outbox at which that run's summary belongs.
	summaryAt int
	// awaitedBatch is the number of a batch that must be saved before the player hears anything more, or 0.
	awaitedBatch int64

	watching *player
	watchers []*player
}

// currentZone returns the zone that the hero's commands go to, or nil.
func (p *player) currentZone() *zone { return cmp.Or(p.realm, p.run) }

// words returns the language of the zone that the hero is in.
func (p *player) words() *wording.Catalog {
	if z := p.currentZone(); z != nil {
		return z.Words
	}
	return nil
}

func (p *player) isUnseen() bool { return p.realm != nil && p.realm.IsUnseen(p.ID) }

func (p *player) isPlayingRun() bool { return p.link != nil && p.realm == nil }

// invalidateStatus makes the player's next delivery carry a new status.
func (p *player) invalidateStatus() { p.statusVersion = 0 }

// awaitsSummary reports whether the hero has started another run while the last one is still being saved.
// Their messages are held back meanwhile, so that the summary of the last run comes first.
func (p *player) awaitsSummary() bool { return p.runBatch != 0 && p.run != nil }

func (p *player) onlineHero() wire.OnlineHero {
	hero := wire.OnlineHero{Hero: p.Hero, Spec: games.Lobby}
	if z := p.currentZone(); z != nil {
		hero.Zone = z.id
		hero.Spec = z.Spec
	}
	if z := p.realm; z != nil && !z.Policy().BuildersOnly && z.Hero(p.ID) != nil {
		hero.Repute = z.Game().Persistence.Repute(z.Zone, z.Hero(p.ID))
	}
	return hero
}
