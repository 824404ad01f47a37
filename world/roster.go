package world

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// A player is a hero who has a link, a zone, or both, or else is expected.
type player struct {
	wire.Hero
	nameKey, nameShape string // of the name

	link          *wire.Link    // nil while the hero is away
	run           *zone         // nil between runs
	realm         *zone         // that they are visiting, while any run waits
	deadline      game.Tick     // by which the outbox must go, if lines wait in it
	outbox        wire.Delivery // filled by steps, emptied by flush
	isDue         bool          // is in outboxes.due
	away          bool          // has yet to say Back
	statusVersion uint64        // the zone's version in their last Status
	lastStatus    *game.Status  // the last, in a realm
	othersChanged bool          // others have come or gone since, in a crowd
	runBatch      int64         // the batch that records the run they have just ended
	awaitedBatch  int64         // the batch that must be saved before they hear any more
	summaryAt     int           // where in the outbox that run ended
	epoch         int64         // as in a Situation; random, so that no other node repeats it

	expected bool // has no link yet, but counts as present

	watching *player
	watchers []*player
}

// currentZone is the zone that the hero's commands go to, or nil.
func (p *player) currentZone() *zone { return cmp.Or(p.realm, p.run) }

// isPlayingRun reports whether the player is there to play their run.
func (p *player) isPlayingRun() bool { return p.link != nil && p.realm == nil }

// addMessage puts a message in the outbox, which starts with room for a whole turn.
func (p *player) addMessage(m *wire.Message) {
	if p.outbox.Messages == nil {
		p.outbox.Messages = make([]*wire.Message, 0, 6)
	}
	p.outbox.Messages = append(p.outbox.Messages, m)
}

// awaitsSummary reports whether the hero plays on after a run that is still being
// saved. What they see since is held back, so that the summary comes first.
func (p *player) awaitsSummary() bool { return p.runBatch != 0 && p.run != nil }

// A roster finds players by ID and by name, and keeps names unique.
type roster struct {
	byID    map[game.HeroID]*player
	byShape map[string]*player
	byName  []*player // sorted by key
	online  int       // players with a link

	loginNotices map[game.HeroID]string // what to tell, at their login, those whose saved run is lost
}

func newRoster() roster {
	return roster{byID: make(map[game.HeroID]*player), byShape: make(map[string]*player), loginNotices: make(map[game.HeroID]string)}
}

// playerOf returns the player whom a link speaks for, or nil if it has been
// dropped or replaced.
func (r *roster) playerOf(link *wire.Link) *player {
	if p := r.byID[link.Hero]; p != nil && p.link != nil && p.link.ID == link.ID {
		return p
	}
	return nil
}

func (r *roster) search(key string) (int, bool) {
	return slices.BinarySearchFunc(r.byName, key, func(p *player, key string) int { return strings.Compare(p.nameKey, key) })
}

// named returns the player of that name, online or not, or nil.
func (r *roster) named(name string) *player {
	if i, found := r.search(names.Key(name)); found {
		return r.byName[i]
	}
	return nil
}

// nameRefusal says why a new player cannot have a name, or nothing if they can.
func (r *roster) nameRefusal(name string) string {
	if r.named(name) != nil {
		return "That name is taken."
	}
	if like := r.byShape[names.Shape(name)]; like != nil {
		return "That name is taken: it looks too much like " + like.Name + "."
	}
	return ""
}

func (r *roster) add(hero wire.Hero) *player {
	p := &player{Hero: hero, epoch: wire.NewID()}
	r.index(p)
	return p
}

// rename also changes the name in any run that is held. No rule depends on it, so the journal need not know.
func (r *roster) rename(p *player, name string) {
	r.unindex(p)
	p.Name = name
	r.index(p)
	for _, z := range []*zone{p.run, p.realm} {
		if z != nil && z.Hero(p.ID) != nil {
			z.Hero(p.ID).Name = name
		}
	}
}

func (r *roster) index(p *player) {
	p.nameKey, p.nameShape = names.Key(p.Name), names.Shape(p.Name)
	i, _ := r.search(p.nameKey)
	r.byName = slices.Insert(r.byName, i, p)
	r.byID[p.ID] = p
	r.byShape[p.nameShape] = p
}

// forgetIfGone frees the name of a player who has neither link nor zone.
func (r *roster) forgetIfGone(p *player) {
	if p.link == nil && p.currentZone() == nil && !p.expected && r.byID[p.ID] == p {
		r.unindex(p)
	}
}

func (r *roster) unindex(p *player) {
	i, _ := r.search(p.nameKey)
	i += slices.Index(r.byName[i:], p)
	r.byName = slices.Delete(r.byName, i, i+1)
	delete(r.byID, p.ID)
	if r.byShape[p.nameShape] == p {
		delete(r.byShape, p.nameShape)
	}
}

func (p *player) onlineHero() wire.OnlineHero {
	presence := wire.OnlineHero{Hero: p.Hero, Spec: games.Lobby}
	if z := p.currentZone(); z != nil {
		presence.Zone = z.id
		presence.Spec = z.Spec
	}
	return presence
}

func (r *roster) who(limit int) wire.Answer {
	answer := wire.Answer{Count: r.online}
	for _, p := range r.byName {
		if len(answer.Heroes) == limit {
			break
		}
		if p.link != nil {
			answer.Heroes = append(answer.Heroes, p.onlineHero())
		}
	}
	return answer
}
