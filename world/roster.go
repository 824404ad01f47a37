package world

import (
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// A roster finds players by id and by name, and keeps their names unique.
type roster struct {
	byID    map[game.HeroID]*player
	byShape map[string]*player
	// byName is sorted by nameKey.
	byName []*player
	// online counts the players who have a link.
	online int

	// loginNotices holds what to tell a hero at their next login, if their saved run has been lost.
	loginNotices map[game.HeroID]string
}

func newRoster() roster {
	return roster{
		byID:         make(map[game.HeroID]*player),
		byShape:      make(map[string]*player),
		loginNotices: make(map[game.HeroID]string),
	}
}

// playerOf returns the player that a link belongs to, or nil if the link has been dropped or replaced.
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

// nameRefusal returns the reason why a new player cannot have a name, or "" if they can.
func (r *roster) nameRefusal(name string) string {
	if r.named(name) != nil {
		return "That name is taken."
	}
	if like := r.byShape[names.LookalikeKey(name)]; like != nil {
		return "That name is taken: it looks too much like " + like.Name + "."
	}
	return ""
}

func (r *roster) add(hero wire.Hero) *player {
	p := &player{Hero: hero, epoch: wire.NewID()}
	r.index(p)
	return p
}

// rename changes a player's name here and in their zones. No game rule depends on a name, so the change is not journalled.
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
	p.nameKey = names.Key(p.Name)
	p.nameShape = names.LookalikeKey(p.Name)
	i, _ := r.search(p.nameKey)
	r.byName = slices.Insert(r.byName, i, p)
	r.byID[p.ID] = p
	r.byShape[p.nameShape] = p
}

// forgetIfGone removes a player who has no link and is in no zone, which frees their name.
func (r *roster) forgetIfGone(p *player) {
	if p.link == nil && p.currentZone() == nil && !p.awaitsReconnect && r.byID[p.ID] == p {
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

func (r *roster) who(limit int) wire.Answer {
	answer := wire.Answer{Count: r.online, Heroes: make([]wire.OnlineHero, 0, min(limit, r.online))}
	for _, p := range r.byName {
		switch {
		case p.link == nil:
		case limit != wire.Everyone && p.isUnseen():
			answer.Count--
		case len(answer.Heroes) < limit:
			answer.Heroes = append(answer.Heroes, p.onlineHero())
		}
	}
	return answer
}

// visitorsOf returns the players who are in a realm. The caller may send them out while it goes through the list.
func (r *roster) visitorsOf(z *zone) (visitors []*player) {
	for _, h := range z.Heroes {
		if p := r.byID[h.ID]; p != nil && p.realm == z {
			visitors = append(visitors, p)
		}
	}
	return visitors
}
